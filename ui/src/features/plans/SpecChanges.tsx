import "./Specs.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { CheckCheck } from "lucide-react";
import { useState } from "react";
import { type ChangedSpec, type SpecChanges as Changes, commands, read } from "../../backend";
import { Button, Segmented } from "../../components/controls";
import { DayField } from "../../components/DayPicker";
import { count, number } from "../../components/format";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Empty, Page, Panel, Tag } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { ChangeTag } from "../../entities/changes/ChangeTag";
import { useProject } from "../../entities/project/context";
import { PlansTabs } from "./PlansTabs";
import { Requirements } from "./Requirements";
import { specName } from "./specName";

const STEP = 30;
const A_WEEK = 7 * 24 * 60 * 60 * 1000;
/** A year that is still being typed, such as 0020, is no date yet. */
const DATE = /^[12]\d{3}-\d\d-\d\d$/;

const PERIODS = [
  { value: "last-looked" as const, text: "Since I last looked" },
  { value: "date" as const, text: "Since a date" },
];

export function SpecChanges({ since }: { since?: string }) {
  const [limit, setLimit] = useState(STEP);
  const query = useQuery({
    ...read("specChanges", since ?? null, { offset: 0, limit }),
    placeholderData: keepPreviousData,
  });
  return (
    <Page title="Plans" actions={<PlansTabs />}>
      <div className="stack spec-changes">
        <Period since={since} />
        <Loaded query={query}>
          {(changes) => <Found changes={changes} onMore={() => setLimit(limit + STEP)} />}
        </Loaded>
      </div>
    </Page>
  );
}

function Period({ since }: { since?: string }) {
  const navigate = useNavigate({ from: "/plans/changes" });
  const { today } = useProject();
  const choose = (since?: string) => navigate({ search: { since }, replace: true });
  const aWeekAgo = new Date(Date.parse(today) - A_WEEK).toISOString().slice(0, 10);
  return (
    <div className="row wrap">
      <Segmented
        label="Period"
        options={PERIODS}
        value={since ? "date" : "last-looked"}
        onChange={(period) => choose(period === "date" ? (since ?? aWeekAgo) : undefined)}
      />
      {since && (
        <div className="since-day">
          <DayField
            label="Since"
            name="since"
            isRequired
            value={DATE.test(since) ? since : aWeekAgo}
            onChange={choose}
          />
        </div>
      )}
      <span className="grow" />
      {!since && (
        <Button data-action="mark-seen" onClick={() => commands.markSpecsSeen().catch(showFailure)}>
          Mark all as seen
        </Button>
      )}
    </div>
  );
}

function Found({ changes, onMore }: { changes: Changes; onMore(): void }) {
  const { since, label, note, specs, spec_count, others, other_count, unreadable } = changes;
  const more = <Button onClick={onMore}>Show more</Button>;
  if (spec_count + other_count + unreadable.length === 0) {
    return (
      <Empty icon={CheckCheck} title={`Nothing has changed since ${label}`}>
        {note ?? "Requirements that are added, changed or removed will appear here."}
      </Empty>
    );
  }
  return (
    <>
      <header data-totals>
        <h2>{headline(changes)}</h2>
        {note && <p className="soft">{note}</p>}
      </header>
      {unreadable.map((failure) => (
        <FailureNotice key={failure.message} thrown={failure} tone="warn" />
      ))}
      {specs.map((spec) => (
        <section key={spec.path} className="panel" data-spec={spec.path}>
          <header className="row">
            <SpecHeading spec={spec} since={since} />
          </header>
          <Requirements requirements={spec.requirements} />
        </section>
      ))}
      {specs.length < spec_count && more}
      {other_count > 0 && (
        <Panel title="Other changes" aside={count(other_count, "document")}>
          <ul className="plain-list">
            {others.map((spec) => (
              <li key={spec.path} className="item row" data-spec={spec.path}>
                <SpecHeading spec={spec} since={since} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {others.length < other_count && more}
    </>
  );
}

function SpecHeading({ spec, since }: { spec: ChangedSpec; since: string }) {
  return (
    <>
      <Tag>{spec.kind}</Tag>
      <span className="grow">
        <Link to="/plans/specs" search={{ path: spec.path, from: since }} title="Compare the whole text">
          {specName(spec)}
        </Link>
      </span>
      {spec.change !== "changed" && <ChangeTag change={spec.change} />}
    </>
  );
}

function headline({ label, added, changed, removed, unreadable }: Changes): string {
  const totals = Object.entries({ added, changed, removed }).filter(([, total]) => total > 0);
  const parts = totals.map(([what, total]) => `${number(total)} ${what}`);
  if (parts.length > 0) return `Requirements since ${label}: ${parts.join(", ")}`;
  const which = unreadable.length > 0 ? "requirement that could be read" : "requirement";
  return `No ${which} has changed since ${label}`;
}
