import "./Board.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Columns3 } from "lucide-react";
import { useState } from "react";
import { type BoardFilter, type Facets, type Group, read, useRead } from "../../backend";
import { Button, FilterField, Select } from "../../components/controls";
import { count } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { EVERYTHING } from "../../components/project";
import { Empty, Notice, Page } from "../../components/surfaces";
import { useSettled } from "../../components/time";
import { NewStagePlanDialog } from "../../components/writing/dialogs";
import { useWriting } from "../../components/writing/Writing";
import { Columns } from "./Columns";

const GROUPINGS = [
  { value: "none", text: "No lanes" },
  { value: "stage", text: "Lanes by stage" },
  { value: "scope", text: "Lanes by scope" },
];

export function Board() {
  const { ask } = useWriting();
  const facets = useRead("facets").data;
  const [typed, setFilter] = useState(EVERYTHING);
  const [grouping, setGrouping] = useState("none");
  const filter = useSettled(typed, 120);
  const choice = (name: "stage" | "scope", groups: Group[] = []) =>
    groups.length > 1 && (
      <Select
        label={`Filter by ${name}`}
        options={[
          { value: "all", text: `All ${name}s` },
          ...groups.map(({ key, title }) => ({ value: `is ${key}`, text: title })),
        ]}
        value={typed[name] === null ? "all" : `is ${typed[name]}`}
        onChange={(value) => setFilter({ ...typed, [name]: value === "all" ? null : value.slice(3) })}
      />
    );
  const actions = (
    <>
      <FilterField
        label="Filter the cards"
        value={typed.text}
        onChange={(text) => setFilter({ ...typed, text })}
      />
      {choice("stage", facets?.stages)}
      {choice("scope", facets?.scopes)}
      <Select label="Swimlanes" options={GROUPINGS} value={grouping} onChange={setGrouping} />
      <Button look="main" data-action="new-stage-plan" onClick={() => ask(<NewStagePlanDialog />)}>
        New stage-plan
      </Button>
    </>
  );
  return (
    <Page title="Board" actions={actions}>
      {facets?.other_work.map(({ folder, branch, ids }) => (
        <Notice
          key={folder}
          tone="info"
          title={`Another working copy on this computer has work that is not here yet: ${ids.slice(0, 5).join(", ")}${ids.length > 5 ? " and more" : ""}`}
        >
          <p>{branch ? `On the branch ${branch}, in ${folder}` : folder}</p>
        </Notice>
      ))}
      {facets && (grouping === "stage" || grouping === "scope") ? (
        <Swimlanes facets={facets} by={grouping} filter={filter} />
      ) : (
        <Whole filter={filter} />
      )}
    </Page>
  );
}

function useLanes(filter: BoardFilter) {
  return useQuery({ ...read("lanes", filter), placeholderData: keepPreviousData });
}

function Whole({ filter }: { filter: BoardFilter }) {
  const isFiltered = filter.stage !== null || filter.scope !== null || filter.text !== "";
  return (
    <Loaded query={useLanes(filter)}>
      {(lanes) =>
        lanes.some((lane) => lane.count > 0) ? (
          <Columns lanes={lanes} filter={filter} />
        ) : (
          <Empty icon={Columns3} title={isFiltered ? "No card fits these filters" : "No stage-plans yet"}>
            {isFiltered
              ? "Try fewer words, or another stage or scope."
              : "Each session of work gets a card here. Create the first, or let an agent write it."}
          </Empty>
        )
      }
    </Loaded>
  );
}

function Swimlanes({ facets, by, filter }: { facets: Facets; by: "stage" | "scope"; filter: BoardFilter }) {
  const groups = (by === "stage" ? facets.stages : facets.scopes).filter(
    ({ key }) => filter[by] === null || filter[by] === key,
  );
  return (
    <>
      {groups.map(({ key, title }) => (
        <Swimlane key={`${by} ${key}`} title={title} filter={{ ...filter, [by]: key }} />
      ))}
      {by === "scope" && facets.scopes_left_out > 0 && (
        <small>
          {count(facets.scopes_left_out, "more scope")} with less open work. Without lanes, the filter finds
          their cards.
        </small>
      )}
    </>
  );
}

function Swimlane({ title, filter }: { title: string; filter: BoardFilter }) {
  const lanes = useLanes(filter).data ?? [];
  const longest = Math.max(0, ...lanes.map((lane) => lane.count));
  if (longest === 0) return null;
  return (
    <section className="swimlane" data-swimlane={title} data-rows={Math.min(longest, 3)}>
      <h2>{title}</h2>
      <Columns lanes={lanes} filter={filter} isLane />
    </section>
  );
}
