import { useRead, type View } from "../../backend";
import { number } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Panel } from "../../components/surfaces";
import { FlowGroups } from "../evidence/FlowGroups";
import { linkToFile } from "../files/links";
import { unlessIn } from "../project/items";

/** What became of an earlier pass's items here or, where they cannot be followed, its totals. */
export function Origin({ view: { path, earlier } }: { view: View }) {
  const step = useRead("flowInto", path).data;
  if (step === undefined) return null;
  if (step === null) return earlier.length > 0 && <EarlierTotals earlier={earlier} />;
  return (
    <Panel title="Where these items came from">
      <FlowGroups step={step} />
    </Panel>
  );
}

function EarlierTotals({ earlier }: { earlier: View["earlier"] }) {
  return (
    <Panel title="Totals from earlier stage-plans">
      <ul className="plain-list">
        {earlier.map(([id, { path, title, verify }]) => (
          <li className="item row" key={path}>
            <Link className="grow" {...linkToFile(path)}>
              <small>{unlessIn(title, id)}</small> {title}
            </Link>
            <strong>{number(verify?.total ?? 0)}</strong>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Backlinks({ view: { path, id } }: { view: View }) {
  const [targets, more] = useShowMore(useRead("backlinks", path).data ?? [], 12);
  if (targets.length === 0) return null;
  return (
    <Panel title="Mentioned in">
      <ul className="plain-list">
        {targets.map((target) => (
          <li className="item" key={target.path}>
            <Link className="plain-link" {...linkToFile(target.path)}>
              {target.id !== id && <small>{unlessIn(target.title, target.id)}</small>} {target.title}
            </Link>
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}
