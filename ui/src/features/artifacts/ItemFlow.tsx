import { GitFork } from "lucide-react";
import { type FlowStep, useRead } from "../../backend";
import { count } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Empty, Notice, Page } from "../../components/surfaces";
import { FlowGroups } from "../../entities/evidence/FlowGroups";
import { linkToFile } from "../../entities/files/links";
import { withId } from "../../entities/project/items";

/** The items from pass to pass, in the order of the passes. */
export function ItemFlow() {
  return (
    <Page title="Flow of items">
      <Loaded query={useRead("itemFlow")}>{(steps) => <Steps steps={steps} />}</Loaded>
    </Page>
  );
}

function Steps({ steps }: { steps: FlowStep[] }) {
  const [shown, more] = useShowMore(steps, 30);
  if (steps.length === 0) {
    return (
      <Empty icon={GitFork} title="No stage-plan uses items from an earlier stage-plan yet">
        When a stage-plan lists the same IDs as an earlier one, this page shows which items were carried
        forward, moved or dropped.
      </Empty>
    );
  }
  const faulty = steps.filter(({ groups }) => groups.some(({ is_fault }) => is_fault));
  return (
    <div className="stack flow-steps">
      {faulty.length > 0 && (
        <Notice tone="warn" title={`There are unexplained changes in ${count(faulty.length, "artifact")}`}>
          <ul className="plain-list">
            {faulty.slice(0, 10).map(({ path, stage_plan, title }) => (
              <li key={path}>
                <Link {...linkToFile(path)}>
                  {stage_plan} / {title}
                </Link>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <ol className="plain-list">
        {shown.map((step) => (
          <li key={step.path} className="panel">
            <small>{withId(step.stage_plan, step.stage_plan_title)}</small>
            <h2>
              <Link className="plain-link" {...linkToFile(step.path)}>
                {step.title}
              </Link>
            </h2>
            <FlowGroups step={step} />
          </li>
        ))}
      </ol>
      {more}
    </div>
  );
}
