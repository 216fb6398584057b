import "./requirements.css";

import type { Change, Run, SpecDelta } from "../../backend";
import { count } from "../../components/format";
import { Panel, Tag } from "../../components/surfaces";
import { ChangeTag } from "../../entities/changes/ChangeTag";
import { Runs } from "../../entities/markdown/Runs";

/** What a close would do to each requirement and scenario, against the present spec. */
export function Deltas({ deltas }: { deltas: SpecDelta[] }) {
  return deltas.map((delta) => (
    <Panel
      key={delta.path}
      title={delta.title}
      aside={summaryOf(delta)}
      action={delta.is_new && <Tag tone="ok">New spec</Tag>}
    >
      <Requirements delta={delta} />
    </Panel>
  ));
}

/** The same for a dialog, with each spec folded to a line. */
export function FoldedDeltas({ deltas }: { deltas: SpecDelta[] }) {
  if (deltas.length === 0) return null;
  return (
    <div className="stack tight" data-deltas>
      <h3>How the specs will change</h3>
      {deltas.map((delta) => (
        <details key={delta.path}>
          <summary>
            {delta.title}
            {delta.is_new && " (new)"}: {summaryOf(delta)}
          </summary>
          <Requirements delta={delta} />
        </details>
      ))}
    </div>
  );
}

function summaryOf({ requirements }: SpecDelta): string {
  const counts = (["added", "changed", "removed"] as const).map((change) => ({
    change,
    many: requirements.filter((one) => one.change === change).length,
  }));
  const parts = counts
    .filter(({ many }) => many > 0)
    .map(({ change, many }, index) => `${index === 0 ? count(many, "requirement") : many} ${change}`);
  return parts.join(", ") || "Nothing changes";
}

function Requirements({ delta }: { delta: SpecDelta }) {
  return (
    <ul className="plain-list">
      {delta.requirements.map(({ name, was, change, text, scenarios }, index) => (
        <li key={index} className="item stack tight">
          <Passage {...{ name, was, change, text }} />
          {scenarios.length > 0 && (
            <div className="scenarios stack tight">
              {scenarios.map((scenario, place) => (
                <Passage key={place} {...scenario} name={`Scenario: ${scenario.id}`} />
              ))}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

function Passage({
  name,
  was,
  change,
  text,
}: {
  name: string;
  was: string | null;
  change: Change;
  text: Run[];
}) {
  return (
    <div className="delta" data-delta={name} data-change={change}>
      <div className="row wrap">
        {change === "same" ? <Tag>Already in the spec</Tag> : <ChangeTag change={change} />}
        <strong>{name}</strong>
        {was && <small>was {was}</small>}
      </div>
      <p className="keep-lines">
        <Runs runs={text} />
      </p>
    </div>
  );
}
