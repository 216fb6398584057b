import "./SprintCard.css";

import type { MilestoneState, SprintRow, SprintState } from "../../backend";
import { count, moment, number } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { Tag, type Tone, ToneIcon } from "../../components/surfaces";
import { linkToDocument, linkToFile } from "../files/links";
import { useProject } from "../project/context";
import { unlessIn } from "../project/items";

export const MILESTONE_STATES: Record<MilestoneState, [name: string, tone: Tone]> = {
  open: ["Open", "plain"],
  "in-progress": ["In progress", "info"],
  partial: ["Partly passed", "warn"],
  failed: ["Failed", "bad"],
  done: ["Passed", "ok"],
  unknown: ["Unknown", "plain"],
};

const STATES: Record<SprintState, [name: string, tone: Tone]> = {
  "not-started": ["Not started", "plain"],
  "in-progress": ["In progress", "info"],
  paused: ["Paused", "warn"],
  completed: ["Completed", "ok"],
  other: ["Unknown", "plain"],
};

export function SprintTag({ row: { state, status, fault } }: { row: SprintRow }) {
  if (fault) return <Tag tone="bad">Unreadable file</Tag>;
  return <Tag tone={STATES[state][1]}>{state === "other" ? status : STATES[state][0]}</Tag>;
}

export function SprintProgress({ row: { states, done, total } }: { row: SprintRow }) {
  if (total === 0) {
    return (
      <small className="detail">
        Baton found no milestones in this file. Either there are none, or they are in a format that Baton does
        not understand.
      </small>
    );
  }
  const failed = states.filter((state) => state === "failed").length;
  return (
    <div>
      <div className="bar milestone-bar">
        {states.map((state, index) => (
          <span key={index} data-tone={MILESTONE_STATES[state][1]} />
        ))}
      </div>
      <small className="detail">
        {number(done)} of {count(total, "milestone")} passed{failed > 0 && ` · ${number(failed)} failing`}
      </small>
    </div>
  );
}

export function SprintCard({ row }: { row: SprintRow }) {
  const { today } = useProject();
  const problem = row.fault?.message ?? row.contradiction;
  return (
    <div className="sprint-card" data-sprint={row.id}>
      <div className="row">
        <SprintTag row={row} />
        <small className="grow truncate">{row.title && unlessIn(row.title, row.id)}</small>
        <small className="nowrap">{row.last_activity && moment(row.last_activity, today)}</small>
      </div>
      <Link className="plain-link" {...(row.fault ? linkToDocument(row.path) : linkToFile(row.path))}>
        {row.title ?? row.id}
      </Link>
      {!row.fault && <SprintProgress row={row} />}
      {problem && (
        <p className="marked-line">
          <ToneIcon tone={row.fault ? "bad" : "warn"} />
          <span className="grow">{problem}</span>
        </p>
      )}
      {row.state !== "completed" && (row.checkpoint ?? row.next) && (
        <p className="soft two-lines">{row.checkpoint ?? `Next: ${row.next}`}</p>
      )}
    </div>
  );
}
