import "./Timeline.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { type EventFilter, type EventKind, read, type TimelineEntry, useRead } from "../../backend";
import { FilterField, Select } from "../../components/controls";
import { capitalised, day, moment } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { PagedList } from "../../components/PagedList";
import { useVisitState } from "../../components/routing/history";
import { Link } from "../../components/routing/Link";
import { Empty, Page, Tag, type Tone } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { Changes } from "../../entities/changes/Changes";
import { Files, Summary } from "../../entities/code/Files";
import { linkToFile, linkToItem } from "../../entities/files/links";
import { Fields } from "../../entities/markdown/Outline";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { STAGE_PASS, useNoun, useOffers } from "../../entities/project/conventions";
import { shownId, unlessIn } from "../../entities/project/items";
import { useChosenEvent } from "./chosenEvent";

/** A kind that names a convention is offered only with that. */
const KINDS: Record<EventKind, [name: string, tone: Tone, convention?: string]> = {
  close: ["Closed cards", "ok"],
  review: ["Reviews", "warn"],
  plan: ["Plan versions", "info", STAGE_PASS],
  blocker: ["Questions and notes", "info"],
  approval: ["Approvals", "info"],
  action: ["Tasks and actions", "plain"],
  sprint: ["Sprints", "plain", "sprints"],
  message: ["Messages", "plain", "messages"],
  memory: ["Memory and decisions", "plain", "memory"],
  open: ["New stage-plans", "plain", STAGE_PASS],
  start: ["Started cards", "plain"],
  artifact: ["Work on artifacts", "plain", STAGE_PASS],
  supersede: ["Replaced stage-plans", "plain", STAGE_PASS],
  workspace: ["Workspace", "plain"],
  undo: ["Undone changes", "plain"],
  other: ["Other changes", "plain"],
};

export function Timeline({ about = "", commit }: { about?: string; commit?: string }) {
  const [typed, setTyped] = useVisitState<EventFilter>(`timeline ${about}`, { kind: null, text: about });
  const filter = useDebounced(typed, 150);
  const total = useQuery({ ...read("eventCount", filter), placeholderData: keepPreviousData });
  const [chosen, choose] = useChosenEvent(commit);
  const newest = useQuery({ ...read("timeline", filter, { offset: 0, limit: 1 }), enabled: !chosen })
    .data?.[0];
  const selected = chosen ?? newest;
  const setFilter = (next: EventFilter) => {
    setTyped(next);
    choose(undefined);
  };
  const noun = useNoun("item");
  const offers = useOffers();
  const kinds = Object.entries(KINDS).flatMap(([value, [text, , convention]]) =>
    !convention || offers(convention) ? { value, text } : [],
  );
  const actions = (
    <>
      <FilterField
        label={`Filter by ${noun.one}, name or words`}
        value={typed.text}
        onChange={(text) => setFilter({ ...typed, text })}
      />
      <Select
        label="Kind of event"
        options={[{ value: "all", text: "Everything" }, ...kinds]}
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
            <Empty icon={History} title="No changes to show">
              No changes match. Each change appears here as soon as it is saved to the project’s history.
            </Empty>
          ) : (
            <div className="timeline">
              <PagedList
                label="Events"
                count={count}
                rowHeight={40}
                query={(page) => read("timeline", filter, page)}
                keyOf={(event: TimelineEntry) => event.commit}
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

function subjectOf({ id, item, text }: TimelineEntry): string | null {
  return unlessIn(text, id ?? (item && shownId(item)));
}

function Row({
  event,
  isSelected,
  onChoose,
}: {
  event: TimelineEntry;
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
          <small>{subjectOf(event)}</small> {event.text}
        </span>
      </button>
    </>
  );
}

function Details({ event }: { event: TimelineEntry }) {
  const records = useRead("recordWords", event.paths).data ?? [];
  const { today } = useProject();
  return (
    <article className="sheet stack">
      <div>
        <small title={event.commit}>
          {event.author} · {moment(event.at, today)}
        </small>
        <h2>
          {event.verb}: <WithIds>{[subjectOf(event), event.text].filter(Boolean).join(" ")}</WithIds>
        </h2>
        {event.item && (
          <Link className="text-button" {...linkToItem(event.item.key)}>
            Open {shownId(event.item)}
          </Link>
        )}
      </div>
      {records.map(
        ({ path, fields }) =>
          fields.length > 0 && (
            <div key={path} data-words>
              <Fields fields={fields.map(([label, text]) => [label, { kind: "text", of: text }])} />
            </div>
          ),
      )}
      {event.paths.map((path) => (
        <FileChanges
          key={path}
          path={path}
          name={records.some((record) => record.path === path) ? "The record as it is stored" : path}
          commit={event.commit}
          isOpenAtFirst={event.paths.length < 5 && event.documents.includes(path)}
        />
      ))}
      {event.other_files > 0 && <Code commit={event.commit} />}
    </article>
  );
}

function Code({ commit }: { commit: string }) {
  const code = useRead("commitCode", commit).data;
  return (
    code && (
      <>
        <Summary summary={code.summary} />
        <Files files={code.files} />
      </>
    )
  );
}

function FileChanges({
  path,
  name,
  commit,
  isOpenAtFirst,
}: {
  path: string;
  name: string;
  commit: string;
  isOpenAtFirst: boolean;
}) {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  return (
    <details className="version" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="truncate" title={path}>
        {name}
      </summary>
      {isOpen && <Changes path={path} commit={commit} />}
      <Link className="text-button" {...linkToFile(path)}>
        Open the current version
      </Link>
    </details>
  );
}
