import "./Board.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Columns3 } from "lucide-react";
import { useEffect, useRef } from "react";
import { type ItemFilter, read, useRead } from "../../backend";
import { Button, Segmented } from "../../components/controls";
import { count } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useIsPhone } from "../../components/phone";
import { oneOf } from "../../components/routing/url";
import { Empty, Notice, Page, Panel } from "../../components/surfaces";
import { Findings } from "../../entities/findings/Findings";
import { Order } from "../../entities/items/Order";
import { useProject } from "../../entities/project/context";
import { STAGE_PASS, useNoun, useOffers } from "../../entities/project/conventions";
import { NewStagePlanDialog } from "../../entities/stage-plans/NewStagePlanDialog";
import { storedDraft } from "../../entities/writing/draft";
import { useWriting } from "../../entities/writing/Writing";
import { Columns } from "./Columns";
import { Filters } from "./Filters";
import { type Facet, useFacets } from "./facets";
import { List } from "./List";
import { OneColumn } from "./OneColumn";
import { type BoardSearch, boardSearch, filterOf, type Grouping, VIEWS } from "./search";

export function Board({ search }: { search: BoardSearch }) {
  const { openDialog } = useWriting();
  useLastingFilters(search);
  const facets = useFacets();
  const filter = filterOf(search);
  const isPhone = useIsPhone();
  const hasStagePlans = useOffers()(STAGE_PASS);
  const actions = (
    <>
      <Filters search={search} facets={facets} />
      <Views view={search.view} />
      {hasStagePlans && (
        <Button
          needs="newStagePlan"
          look="main"
          data-action="new-stage-plan"
          onClick={() => openDialog(<NewStagePlanDialog />)}
        >
          New stage-plan
        </Button>
      )}
    </>
  );
  return (
    <Page title="Board" actions={actions}>
      <NotShown />
      {search.view === "list" ? (
        <List filter={filter} />
      ) : search.view ? (
        <InOrder filter={filter} />
      ) : search.lanes && !isPhone ? (
        <Swimlanes facet={facets[search.lanes]} by={search.lanes} filter={filter} />
      ) : (
        <WithoutSwimlanes filter={filter} column={search.column} />
      )}
    </Page>
  );
}

/** Coming to the board with no filters brings back the last ones, also after a restart. */
function useLastingFilters(search: BoardSearch): void {
  const navigate = useNavigate({ from: "/board" });
  const { root } = useProject();
  const isArriving = useRef(true);
  const chosen = JSON.stringify(search);
  useEffect(() => {
    const stored = storedDraft(root, "board");
    const last = isArriving.current && chosen === "{}" && stored.get();
    isArriving.current = false;
    if (last) void navigate({ search: boardSearch(JSON.parse(last)), replace: true });
    else stored.set(chosen === "{}" ? "" : chosen);
  }, [root, chosen, navigate]);
}

/** The order is offered where some item says what it waits for. */
function Views({ view }: Pick<BoardSearch, "view">) {
  const navigate = useNavigate({ from: "/board" });
  const hasOrder = useRead("itemFacets").data?.has_order || view === "order";
  return (
    <Segmented
      label="View of the board"
      options={[
        { value: "columns", text: "Columns" },
        { value: "list", text: "List" },
        ...(hasOrder ? [{ value: "order", text: "Order" }] : []),
      ]}
      value={view ?? "columns"}
      onChange={(chosen) => navigate({ search: (now) => ({ ...now, view: oneOf(VIEWS, chosen) }) })}
    />
  );
}

function InOrder({ filter }: { filter: ItemFilter }) {
  const query = useQuery({ ...read("itemOrder", filter), placeholderData: keepPreviousData });
  return <Loaded query={query}>{(turns) => <Order turns={turns} />}</Loaded>;
}

/** Why cards may be out of date, and what other branches have that cannot be a card. */
function NotShown() {
  const facets = useRead("itemFacets").data;
  return (
    <>
      {facets?.caveats.map((caveat) => (
        <Notice key={caveat} tone="info" title={caveat} />
      ))}
      {facets?.remarks.map((remark) => (
        <Notice key={remark} tone="warn" title={remark} />
      ))}
    </>
  );
}

function useLanes(filter: ItemFilter) {
  return useQuery({ ...read("itemLanes", filter), placeholderData: keepPreviousData });
}

function WithoutSwimlanes({ filter, column }: { filter: ItemFilter; column?: string }) {
  const isPhone = useIsPhone();
  return (
    <Loaded query={useLanes(filter)}>
      {(lanes) =>
        lanes.every((lane) => lane.count === 0) ? (
          <NoCards />
        ) : isPhone ? (
          <OneColumn lanes={lanes} filter={filter} chosen={column} />
        ) : (
          <Columns lanes={lanes} filter={filter} />
        )
      }
    </Loaded>
  );
}

function NoCards() {
  const noun = useNoun("item");
  const canCreate = useOffers()(STAGE_PASS);
  const { has_items } = useProject();
  // One file may hold every item.
  const unreadable = useRead("findings").data?.findings.filter(({ rule }) => rule === "unreadable") ?? [];
  if (!has_items && unreadable.length > 0) {
    return (
      <Panel title={`The ${noun.many} cannot be shown`}>
        <Findings findings={unreadable} />
      </Panel>
    );
  }
  return has_items ? (
    <Empty icon={Columns3} title="No cards match these filters">
      Try fewer words, or remove a filter.
    </Empty>
  ) : (
    <Empty icon={Columns3} title={`No ${noun.many} yet`}>
      {canCreate
        ? "Each stage-plan appears here as a card. Choose “New stage-plan” to create the first, or let an agent write it."
        : `Each ${noun.one} appears here as soon as it is written.`}
    </Empty>
  );
}

function Swimlanes({
  facet: { noun, choices, leftOut = 0 },
  by,
  filter,
}: {
  facet: Facet;
  by: Grouping;
  filter: ItemFilter;
}) {
  return (
    <>
      {choices
        .filter(({ key }) => filter[by] === null || filter[by] === key)
        .map(({ key, title }) => (
          <Swimlane key={`${by} ${key}`} title={title} filter={{ ...filter, [by]: key }} />
        ))}
      {leftOut > 0 && (
        <small>
          {count(leftOut, `more ${noun.one}`, `more ${noun.many}`)} with less open work{" "}
          {leftOut === 1 ? "is" : "are"} not shown. To find those cards, choose “Not grouped” and use the
          filter.
        </small>
      )}
    </>
  );
}

function Swimlane({ title, filter }: { title: string; filter: ItemFilter }) {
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
