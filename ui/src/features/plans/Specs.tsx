import "./Specs.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { linkOptions, useNavigate } from "@tanstack/react-router";
import { GitCompareArrows } from "lucide-react";
import { read, type SpecEntry, useRead } from "../../backend";
import { FilterField } from "../../components/controls";
import { count, day, number } from "../../components/format";
import { Entry, ListAndDetail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { PagedList } from "../../components/PagedList";
import { useVisitState } from "../../components/routing/history";
import { useDefaultSelection } from "../../components/routing/selection";
import { Empty, Page, Tag } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { useProject } from "../../entities/project/context";
import { PlansTabs } from "./PlansTabs";
import { SpecComparison, type SpecSearch } from "./SpecComparison";
import { specName } from "./specName";

export function Specs({ search }: { search: SpecSearch }) {
  const latest = useRead("specs", "", { offset: 0, limit: 50 });
  const hasEarlier = ({ commits, is_uncommitted }: SpecEntry) => commits + Number(is_uncommitted) > 1;
  const first = search.path ? undefined : (latest.data?.find(hasEarlier) ?? latest.data?.[0]);
  useDefaultSelection(first && linkOptions({ to: "/plans/specs", search: { path: first.path } }));
  return (
    <Page title="Plans" actions={<PlansTabs />}>
      <Loaded query={latest}>
        {(specs) =>
          specs.length === 0 ? (
            <Empty icon={GitCompareArrows} title="No specs yet">
              Specs, plans and tasks appear here, with their earlier versions, once they are written.
            </Empty>
          ) : (
            <ListAndDetail list={<SpecList selected={search.path} />}>
              {search.path && <SpecComparison key={search.path} {...search} path={search.path} />}
            </ListAndDetail>
          )
        }
      </Loaded>
    </Page>
  );
}

function SpecList({ selected }: { selected?: string }) {
  const navigate = useNavigate({ from: "/plans/specs" });
  const { today } = useProject();
  const [typed, setTyped] = useVisitState("specs", "");
  const filter = useDebounced(typed);
  const total = useQuery({ ...read("specCount", filter), placeholderData: keepPreviousData }).data;
  return (
    <>
      <div className="row list-tools spec-tools">
        <FilterField label="Filter by title, ID or path" value={typed} onChange={setTyped} />
        {total !== undefined && <small>{number(total)}</small>}
      </div>
      {total === 0 && <p className="soft">Nothing has these words in its title, ID or path.</p>}
      <PagedList
        label="Specs and plans"
        count={total ?? 0}
        rowHeight={84}
        query={(page) => read("specs", filter, page)}
        keyOf={(spec) => spec.path}
      >
        {(spec) => (
          <Entry
            data-spec={spec.path}
            tag={<Tag>{spec.kind}</Tag>}
            when={lastChange(spec, today)}
            title={specName(spec)}
            isSelected={spec.path === selected}
            onClick={() => navigate({ search: ({ layout }) => ({ path: spec.path, layout }) })}
          />
        )}
      </PagedList>
    </>
  );
}

function lastChange({ is_deleted, is_uncommitted, changed_on, commits }: SpecEntry, today: string) {
  if (is_deleted) return "Removed";
  if (is_uncommitted) return "Not committed";
  return changed_on ? `${count(commits, "version")} · ${day(changed_on, today, "short")}` : undefined;
}
