import type { Point } from "../../backend";
import { Panel } from "../../components/surfaces";
import { ChangeTag } from "../../entities/changes/ChangeTag";
import { partElementId } from "./PlanPart";

export function Summary({ summary }: { summary: Point[] }) {
  return (
    <Panel title="What changed">
      {summary.length === 0 && <p className="soft">Nothing has changed between these two versions.</p>}
      <ul className="plain-list">
        {summary.map(({ label, change, is_undeclared, part }, index) => (
          <li className="item row" key={index}>
            <button
              type="button"
              className="point grow"
              onClick={() => document.getElementById(partElementId(part))?.scrollIntoView()}
            >
              {label}
              {is_undeclared && (
                <small className="detail toned" data-tone="bad">
                  Not mentioned in the author’s note
                </small>
              )}
            </button>
            <ChangeTag change={change} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
