import { commands, type SprintRow, type SprintStep } from "../../backend";
import { navigate } from "../../components/route";
import { useAgents } from "../../components/writing/agents";
import { FormDialog } from "../../components/writing/FormDialog";
import { useWriting } from "../../components/writing/Writing";

interface OfferedStep {
  text: string;
  /** A usual step has a button of its own on the sprint's page. */
  button?: "checkpoint" | "pause" | "resume";
  run(): void;
}

export function useAdvance() {
  const { atOnce, announce } = useWriting();
  return ({ id, path }: SprintRow, step: SprintStep, done: string) =>
    atOnce(async () => {
      const saved = await commands.advanceSprint(path, step);
      announce(saved, `${id} is ${done}`);
      if (saved.path !== path) navigate({ screen: "sprints" }, "replace");
    });
}

/** What can be done with a sprint in its present state. */
export function useSprintSteps(): (row: SprintRow) => OfferedStep[] {
  const { ask } = useWriting();
  const advance = useAdvance();
  return (row) => {
    const resume = () => advance(row, { kind: "resume" }, "in progress");
    const shelving: OfferedStep = row.is_archived
      ? {
          text: "Take it out of the archive",
          run: () => advance(row, { kind: "unarchive" }, "back"),
        }
      : { text: "Archive", run: () => advance(row, { kind: "archive" }, "archived") };
    if (row.state === "completed") return [{ text: "Open it again", run: resume }, shelving];
    const leaveOff = (kind: "checkpoint" | "pause", text: string): OfferedStep => ({
      text,
      button: kind,
      run: () => ask(<LeaveOffDialog row={row} kind={kind} />),
    });
    return [
      { text: "Hand it to an agent…", run: () => ask(<HandDialog row={row} />) },
      {
        text: "Mark as completed",
        run: () => advance(row, { kind: "complete" }, "completed"),
      },
      shelving,
      leaveOff("checkpoint", "Checkpoint…"),
      row.state === "in-progress"
        ? leaveOff("pause", "Pause…")
        : { text: row.state === "not-started" ? "Start" : "Resume", button: "resume", run: resume },
    ];
  };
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
