import { useRead, type View } from "../../backend";
import { number } from "../format";
import { Link } from "../Link";
import { useShowMore } from "../lists";
import { routeTo } from "../route";
import { Panel } from "../surfaces";

/** Beside this artifact's own total, these show whether items were lost between passes. */
export function EarlierTotals({ earlier }: { earlier: View["earlier"] }) {
  return (
    <Panel title="Totals before this pass">
      <ul className="plain-list">
        {earlier.map(([id, { path, title, verify }]) => (
          <li className="item row" key={path}>
            <Link className="grow" to={routeTo(path)}>
              <small>{id}</small> {title}
            </Link>
            <strong>{number(verify?.total ?? 0)}</strong>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Backlinks({ path }: { path: string }) {
  const [targets, more] = useShowMore(useRead("backlinks", path).data ?? [], 12);
  if (targets.length === 0) return null;
  return (
    <Panel title="Mentioned in">
      <ul className="plain-list">
        {targets.map((target) => (
          <li className="item" key={target.path}>
            <Link className="plain-link" to={routeTo(target.path)}>
              {/^(artifacts|stage-plan)\//.test(target.path) && <small>{target.id}</small>} {target.title}
            </Link>
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}
