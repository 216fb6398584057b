import {
  commands,
  type Named,
  type SprintRow,
  type SprintStep,
  type SprintView,
  useRead,
} from "../../backend";
import { Button, Menu } from "../../components/controls";
import { moment } from "../../components/format";
import { Link, WithIds } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { useProject } from "../../components/project";
import { navigate, routeTo } from "../../components/route";
import { SprintProgress, SprintTag } from "../../components/sprints/SprintCard";
import { Notice, Page, Panel } from "../../components/surfaces";
import { useAgents } from "../../components/writing/agents";
import { FormDialog } from "../../components/writing/FormDialog";
import { useWriting } from "../../components/writing/Writing";
import { Milestones } from "./Milestones";
import { Pace } from "./Pace";

export function SprintPage({ target }: { target: string }) {
  return (
    <Loaded query={useRead("sprint", target)}>
      {(view) => (
        <Page
          above={
            <>
              <Link className="plain-link" to={{ screen: "sprints" }}>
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
                    <Link to={{ screen: "file", path: view.row.path }}>The sprint's own file</Link>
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

function useAdvance({ id, path }: SprintRow) {
  const { atOnce, announce } = useWriting();
  return (step: SprintStep, done: string) =>
    atOnce(async () => {
      const saved = await commands.advanceSprint(path, step);
      announce(saved, `${id} is ${done}`);
      if (saved.path !== path) navigate({ screen: "sprints" }, "replace");
    });
}

function Actions({ row }: { row: SprintRow }) {
  const { ask } = useWriting();
  const advance = useAdvance(row);
  const resume = () => advance({ kind: "resume" }, "in progress");
  const isOpen = row.state !== "completed";
  const items = [
    isOpen && { text: "Hand it to an agent…", run: () => ask(<HandDialog row={row} />) },
    isOpen
      ? { text: "Mark as completed", run: () => advance({ kind: "complete" }, "completed") }
      : { text: "Open it again", run: resume },
    row.is_archived
      ? { text: "Take it out of the archive", run: () => advance({ kind: "unarchive" }, "back") }
      : { text: "Archive", run: () => advance({ kind: "archive" }, "archived") },
  ];
  return (
    <>
      <Menu label="More" items={items.filter((item) => item !== false)} />
      {isOpen && (
        <Button data-action="checkpoint" onClick={() => ask(<LeaveOffDialog row={row} kind="checkpoint" />)}>
          Checkpoint…
        </Button>
      )}
      {row.state === "in-progress" && (
        <Button data-action="pause" onClick={() => ask(<LeaveOffDialog row={row} kind="pause" />)}>
          Pause…
        </Button>
      )}
      {isOpen && row.state !== "in-progress" && (
        <Button look="main" data-action="resume" onClick={resume}>
          {row.state === "not-started" ? "Start" : "Resume"}
        </Button>
      )}
    </>
  );
}

function Contradiction({ view: { row, state_of_items } }: { view: SprintView }) {
  const advance = useAdvance(row);
  const [kind, state] =
    state_of_items === "completed"
      ? (["complete", "completed"] as const)
      : (["resume", "in progress"] as const);
  return (
    row.contradiction && (
      <Notice
        tone="warn"
        title={row.contradiction}
        action={<Button onClick={() => advance({ kind }, state)}>Mark as {state}</Button>}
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
        {named.path ? <Link to={routeTo(named.path)}>{label}</Link> : label}
        <small className="detail">
          {named.name}
          {!named.path && " (not in this project)"}
        </small>
      </li>
    )
  );
}

function LeaveOffDialog({ row, kind }: { row: SprintRow; kind: "checkpoint" | "pause" }) {
  const { announce } = useWriting();
  const isPause = kind === "pause";
  return (
    <FormDialog
      above={isPause ? "Pause" : "Checkpoint"}
      title={row.title ?? row.id}
      draft={`left-off:${row.path}`}
      fields={[{ name: "note", label: "Where is the work left off?", rows: 4, isRequired: !isPause }]}
      verb={isPause ? "Pause it" : "Save it"}
      write={async ({ note }) =>
        announce(
          await commands.advanceSprint(row.path, { kind, note }),
          isPause ? `${row.id} is paused` : "The checkpoint is saved",
        )
      }
    />
  );
}

function HandDialog({ row }: { row: SprintRow }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      above="Hand to an agent"
      title={row.title ?? row.id}
      draft="hand-sprint"
      fields={[
        {
          name: "agent",
          label: "To",
          isRequired: true,
          example: "sprint-executor",
          suggestions: useAgents(),
        },
      ]}
      verb="Hand it over"
      write={async ({ agent }) =>
        announce(await commands.handSprint(row.path, agent), `${row.id} is with ${agent}`)
      }
    >
      <p className="soft">The agent gets a message with the plan and the milestones.</p>
    </FormDialog>
  );
}
