import "./Timeline.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { type EventFilter, type EventKind, read, type TimelineEvent } from "../../backend";
import { FilterField, Select } from "../../components/controls";
import { Changes } from "../../components/document/Changes";
import { capitalised, count, day, moment } from "../../components/format";
import { Link, WithIds } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { PagedList } from "../../components/PagedList";
import { useProject } from "../../components/project";
import { routeTo } from "../../components/route";
import { Empty, Page, Tag, type Tone } from "../../components/surfaces";
import { useSettled } from "../../components/time";

const KINDS: Record<EventKind, [name: string, tone: Tone]> = {
  close: ["Closes", "ok"],
  review: ["Reviews", "warn"],
  plan: ["Plan versions", "info"],
  blocker: ["Questions and notes", "info"],
  approval: ["Approvals", "info"],
  action: ["Tasks and actions", "plain"],
  sprint: ["Sprints", "plain"],
  message: ["Messages", "plain"],
  memory: ["Memory and decisions", "plain"],
  open: ["New stage-plans", "plain"],
  start: ["Starts", "plain"],
  artifact: ["Work on artifacts", "plain"],
  supersede: ["Superseded passes", "plain"],
  workspace: ["Workspace", "plain"],
  undo: ["Undos", "plain"],
  other: ["Other changes", "plain"],
};
const OPTIONS = [
  { value: "all", text: "Everything" },
  ...Object.entries(KINDS).map(([value, [text]]) => ({ value, text })),
];

export function Timeline({ about = "" }: { about?: string }) {
  const [typed, setTyped] = useState<EventFilter>({ kind: null, text: about });
  const filter = useSettled(typed, 150);
  const total = useQuery({ ...read("eventCount", filter), placeholderData: keepPreviousData });
  const [chosen, choose] = useState<TimelineEvent>();
  const newest = useQuery({ ...read("timeline", filter, { offset: 0, limit: 1 }), enabled: !chosen })
    .data?.[0];
  const selected = chosen ?? newest;
  const setFilter = (next: EventFilter) => {
    setTyped(next);
    choose(undefined);
  };
  const actions = (
    <>
      <FilterField
        label="Filter by stage-plan, name or words"
        value={typed.text}
        onChange={(text) => setFilter({ ...typed, text })}
      />
      <Select
        label="Kind of event"
        options={OPTIONS}
        value={typed.kind ?? "all"}
        onChange={(kind) => setFilter({ ...typed, kind: kind === "all" ? null : (kind as EventKind) })}
      />
    </>
  );
  return (
    <Page title="Timeline" actions={actions}>
      <Loaded query={total}>
        {(count) =>
          count === 0 ? (
            <Empty icon={History} title="Nothing to tell">
              No change fits. Each one appears here as soon as it is saved to the project’s history.
            </Empty>
          ) : (
            <div className="timeline">
              <PagedList
                label="Events"
                count={count}
                rowHeight={40}
                query={(page) => read("timeline", filter, page)}
                keyOf={(event: TimelineEvent) => event.commit}
              >
                {(event) => (
                  <Row
                    event={event}
                    isSelected={event.commit === selected?.commit}
                    onChoose={() => choose(event)}
                  />
                )}
              </PagedList>
              {selected && <Details key={selected.commit} event={selected} />}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function Row({
  event,
  isSelected,
  onChoose,
}: {
  event: TimelineEvent;
  isSelected: boolean;
  onChoose(): void;
}) {
  const { today } = useProject();
  return (
    <>
      {event.is_first_of_day && <h2 className="timeline-day">{capitalised(day(event.day, today))}</h2>}
      <button
        type="button"
        className="event"
        data-event={event.kind}
        aria-pressed={isSelected}
        onClick={onChoose}
      >
        <Tag tone={KINDS[event.kind][1]}>{event.verb}</Tag>
        <span className="truncate" title={event.text}>
          {event.id && <small>{event.id}</small>} {event.text}
        </span>
      </button>
    </>
  );
}

function Details({ event }: { event: TimelineEvent }) {
  const { today } = useProject();
  return (
    <article className="sheet stack">
      <div>
        <small title={event.commit}>
          {event.author} · {moment(event.at, today)}
        </small>
        <h2>
          {event.verb}: <WithIds>{[event.id, event.text].filter(Boolean).join(" ")}</WithIds>
        </h2>
      </div>
      {event.paths.map((path) => (
        <FileChanges
          key={path}
          path={path}
          commit={event.commit}
          isOpenAtFirst={event.paths.length < 5 && path.endsWith(".md")}
        />
      ))}
      {event.other_files > 0 && (
        <p className="soft">
          It changed {count(event.other_files, "other file")}, which Baton does not show here.
        </p>
      )}
    </article>
  );
}

function FileChanges({
  path,
  commit,
  isOpenAtFirst,
}: {
  path: string;
  commit: string;
  isOpenAtFirst: boolean;
}) {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  return (
    <details className="version" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="truncate" title={path}>
        {path}
      </summary>
      {isOpen && <Changes path={path} commit={commit} />}
      <Link className="text-button" to={routeTo(path)}>
        Open it as it is now
      </Link>
    </details>
  );
}
