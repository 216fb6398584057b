import "./Overview.css";

import { type Overview as Data, type LastHandoff, type StageProgress, useRead } from "../../backend";
import { Findings } from "../../components/Findings";
import { count, day, number } from "../../components/format";
import { Link, WithIds } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { Blocks } from "../../components/markdown/Blocks";
import { useProject } from "../../components/project";
import { routeTo } from "../../components/route";
import { Page, Panel } from "../../components/surfaces";
import { NeedsYou } from "./NeedsYou";
import { ProgressChart } from "./ProgressChart";

export function Overview() {
  const { name } = useProject();
  return (
    <Loaded query={useRead("overview")}>
      {(data) => (
        <Page above={aboveGoal(data)} title={data.goal ?? name}>
          <div className="overview">
            <div className="stack">
              <NeedsYou needs={data.needs_you} total={data.needs_you_count} />
              {data.stages.length > 0 && <Stages stages={data.stages} />}
            </div>
            <div className="stack">
              <ProgressChart progress={data.progress} deadline={data.deadline} />
              {data.last_handoff && <Handoff handoff={data.last_handoff} />}
              {data.warnings.length > 0 && (
                <Panel title="Worth a look" aside={number(data.warning_count)}>
                  <Findings findings={data.warnings} />
                </Panel>
              )}
            </div>
          </div>
        </Page>
      )}
    </Loaded>
  );
}

function aboveGoal({ goal, plan, days_left: left }: Data): string {
  if (goal === null) return plan ? `${plan} states no goal` : "There is no plan yet";
  if (left === null) return "Goal";
  if (left === 0) return "Goal · due today";
  return left > 0 ? `Goal · ${count(left, "day")} left` : `Goal · ${count(-left, "day")} past the deadline`;
}

function Stages({ stages }: { stages: StageProgress[] }) {
  return (
    <Panel title="Stages">
      <ul className="plain-list">
        {stages.map((stage, index) => {
          const whole = Math.max(stage.passes, stage.estimated ?? 0);
          const isDone = stage.passes > 0 && stage.closed === stage.passes;
          return (
            <li className="item" key={index}>
              <div className="row">
                <span className="grow">{stage.title || stage.id}</span>
                <small className="nowrap">{stageInWords(stage)}</small>
              </div>
              <div className="bar stage-bar" data-tone={isDone && stage.closed === whole ? "ok" : "info"}>
                {stage.closed > 0 && <span style={{ width: `${(100 * stage.closed) / whole}%` }} />}
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

function stageInWords({ closed, passes, estimated }: StageProgress): string {
  const expected = estimated !== null && estimated > passes ? ` · ${number(estimated)} expected` : "";
  return `${passes === 0 ? "No pass yet" : `${number(closed)} of ${count(passes, "pass", "passes")} closed`}${expected}`;
}

function Handoff({ handoff: { card, blocks, notes, next } }: { handoff: LastHandoff }) {
  const { today } = useProject();
  return (
    <Panel title="Last handoff" aside={card.closed_at && day(card.closed_at, today)}>
      <div className="stack tight">
        <Link className="crumb" to={routeTo(card.path)}>
          {card.id} {card.title}
        </Link>
        <div className="prose soft">
          <Blocks blocks={blocks} />
          {notes && (
            <p>
              <WithIds>{notes}</WithIds>
            </p>
          )}
          {blocks.length === 0 && !notes && <p>It left no note.</p>}
        </div>
        {next && (
          <small>
            Next: <WithIds>{next.id}</WithIds> {next.title}
          </small>
        )}
      </div>
    </Panel>
  );
}
