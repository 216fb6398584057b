import { type Named, type SprintRow, type SprintView, useRead } from "../../backend";
import { Button, Menu } from "../../components/controls";
import { moment } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice, Page, Panel } from "../../components/surfaces";
import { linkToDocument, linkToFile } from "../../entities/files/links";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { SprintProgress, SprintTag } from "../../entities/sprints/SprintCard";
import { Milestones } from "./Milestones";
import { Pace } from "./Pace";
import { useAdvance, useSprintSteps } from "./steps";

export function SprintPage({ target }: { target: string }) {
  return (
    <Loaded query={useRead("sprint", target)}>
      {(view) => (
        <Page
          above={
            <>
              <Link className="plain-link" to="/sprints">
                Sprints
              </Link>{" "}
              / {view.row.id}
              {view.row.is_archived && " · archived"}
            </>
          }
          title={view.row.title ?? view.row.id}
          actions={<Actions row={view.row} />}
        >
          <Contradiction view={view} />
          <div className="with-aside">
            <div className="stack">
              <LeftOff view={view} />
              <Milestones sprint={view.sprint} path={view.row.path} />
            </div>
            <aside className="stack" aria-label="About this sprint">
              <Pace view={view} />
              <Panel title="Files">
                <ul className="plain-list">
                  <File label="Plan" named={view.plan} />
                  <File label="Design" named={view.design_doc} />
                  <li className="item">
                    <Link {...linkToDocument(view.row.path)}>Sprint file</Link>
                  </li>
                </ul>
              </Panel>
            </aside>
          </div>
        </Page>
      )}
    </Loaded>
  );
}

function Actions({ row }: { row: SprintRow }) {
  const steps = useSprintSteps()(row);
  return (
    <>
      <Menu label="More" items={steps.filter((step) => !step.button)} />
      {steps.map(
        ({ button, text, run }) =>
          button && (
            <Button
              key={button}
              look={button === "resume" ? "main" : undefined}
              data-action={button}
              onClick={run}
            >
              {text}
            </Button>
          ),
      )}
    </>
  );
}

function Contradiction({ view: { row, state_of_items } }: { view: SprintView }) {
  const advance = useAdvance();
  const [kind, state] =
    state_of_items === "completed"
      ? (["complete", "completed"] as const)
      : (["resume", "in progress"] as const);
  return (
    row.contradiction && (
      <Notice
        tone="warn"
        title={row.contradiction}
        action={
          <Button needs="advanceSprint" onClick={() => advance(row, { kind }, state)}>
            Mark as {state}
          </Button>
        }
      />
    )
  );
}

function LeftOff({ view: { row, sprint } }: { view: SprintView }) {
  const { today } = useProject();
  return (
    <Panel
      title={row.state === "completed" ? "How it ended" : "Where we left off"}
      aside={row.last_activity && moment(row.last_activity, today)}
      action={<SprintTag row={row} />}
    >
      <div className="stack tight">
        <SprintProgress row={row} />
        {[row.checkpoint, ...sprint.notes].map(
          (text, index) =>
            text && (
              <p className="keep-lines" key={index}>
                <WithIds>{text}</WithIds>
              </p>
            ),
        )}
        {row.next && <p className="soft">Next: {row.next}</p>}
      </div>
    </Panel>
  );
}

function File({ label, named }: { label: string; named: Named | null }) {
  return (
    named && (
      <li className="item">
        {named.path ? <Link {...linkToFile(named.path)}>{label}</Link> : label}
        <small className="detail">
          {named.name}
          {!named.path && " (not in this project)"}
        </small>
      </li>
    )
  );
}
