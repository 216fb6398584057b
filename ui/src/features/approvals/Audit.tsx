import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { ScrollText } from "lucide-react";
import { type AuditFilter, type AuditOnly, read, type Trail as TrailView, useRead } from "../../backend";
import { FilterField, Select } from "../../components/controls";
import { moment } from "../../components/format";
import { Entry, ListAndDetail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { PagedList } from "../../components/PagedList";
import { useVisitState } from "../../components/routing/history";
import { useDefaultSelection } from "../../components/routing/selection";
import { Empty, Tag } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { useProject } from "../../entities/project/context";
import { linkToTrail } from "./links";
import { outcomeOf } from "./states";
import { Trail } from "./Trail";

const ALL: AuditFilter = { only: null, text: "" };
const CHOICES: { value: AuditOnly | "all"; text: string }[] = [
  { value: "all", text: "All actions" },
  { value: "unresolved", text: "Unresolved" },
  { value: "failed-checks", text: "Failed checks" },
  { value: "denied", text: "Denied" },
];

export function Audit({ item }: { item?: string }) {
  const newest = useRead("trails", ALL, { offset: 0, limit: 1 });
  const first = item ? undefined : newest.data?.[0]?.key;
  useDefaultSelection(first === undefined ? undefined : linkToTrail(first));
  return (
    <Loaded query={newest}>
      {(trails) =>
        trails.length === 0 ? (
          <Empty icon={ScrollText} title="No actions have been recorded">
            Each action that an agent takes appears here, with what allowed it and what it changed.
          </Empty>
        ) : (
          <ListAndDetail list={<Trails item={item} />}>
            {item && <Trail key={item} actionKey={item} />}
          </ListAndDetail>
        )
      }
    </Loaded>
  );
}

function Trails({ item }: { item?: string }) {
  const navigate = useNavigate();
  const { today } = useProject();
  const [typed, setFilter] = useVisitState("audit", ALL);
  const filter = useDebounced(typed, 150);
  const count = useQuery({ ...read("trailCount", filter), placeholderData: keepPreviousData }).data;
  return (
    <>
      <div className="row list-tools">
        <FilterField
          label="Filter by file, name or words"
          value={typed.text}
          onChange={(text) => setFilter({ ...typed, text })}
        />
        <Select
          label="Which actions"
          options={CHOICES}
          value={typed.only ?? "all"}
          onChange={(only) => setFilter({ ...typed, only: only === "all" ? null : (only as AuditOnly) })}
        />
      </div>
      {count === 0 && <p className="soft">No actions match this filter.</p>}
      <PagedList
        label="Actions"
        count={count ?? 0}
        rowHeight={84}
        query={(page) => read("trails", filter, page)}
        keyOf={(trail: TrailView) => trail.key}
      >
        {(trail) => (
          <Entry
            data-trail={trail.key}
            tag={<Tag tone={outcomeOf(trail)[1]}>{outcomeOf(trail)[0]}</Tag>}
            when={moment(trail.at, today)}
            title={trail.title}
            detail={trail.by}
            isSelected={trail.key === item}
            onClick={() => navigate(linkToTrail(trail.key))}
          />
        )}
      </PagedList>
    </>
  );
}
