import { useNavigate } from "@tanstack/react-router";
import { commands, may, type SprintRow, type SprintStep } from "../../backend";
import { useRecipientField } from "../../entities/agents/useAgents";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

interface OfferedStep {
  text: string;
  /** A usual step has a button of its own on the sprint's page. */
  button?: "checkpoint" | "pause" | "resume";
  run(): void;
}

export function useAdvance() {
  const navigate = useNavigate();
  const { writeNow, showSaved } = useWriting();
  return ({ id, path }: SprintRow, step: SprintStep, done: string) =>
    writeNow(async () => {
      const saved = await commands.advanceSprint(path, step);
      showSaved(saved, `${id} is ${done}`);
      if (saved.path !== path) navigate({ to: "/sprints", replace: true });
    });
}

/** What can be done with a sprint in its present state. */
export function useSprintSteps(): (row: SprintRow) => OfferedStep[] {
  const { openDialog } = useWriting();
  const advance = useAdvance();
  return (row) => {
    if (!may("advanceSprint")) return [];
    const resume = () => advance(row, { kind: "resume" }, "in progress");
    const archiving: OfferedStep = row.is_archived
      ? {
          text: "Restore from the archive",
          run: () => advance(row, { kind: "unarchive" }, "no longer archived"),
        }
      : { text: "Archive", run: () => advance(row, { kind: "archive" }, "archived") };
    if (row.state === "completed") return [{ text: "Reopen sprint", run: resume }, archiving];
    const leaveOff = (kind: "checkpoint" | "pause", text: string): OfferedStep => ({
      text,
      button: kind,
      run: () => openDialog(<LeaveOffDialog row={row} kind={kind} />),
    });
    return [
      { text: "Assign to an agent…", run: () => openDialog(<HandDialog row={row} />) },
      {
        text: "Mark as completed",
        run: () => advance(row, { kind: "complete" }, "completed"),
      },
      archiving,
      leaveOff("checkpoint", "Save progress…"),
      row.state === "in-progress"
        ? leaveOff("pause", "Pause…")
        : { text: row.state === "not-started" ? "Start" : "Resume", button: "resume", run: resume },
    ];
  };
}

function LeaveOffDialog({ row, kind }: { row: SprintRow; kind: "checkpoint" | "pause" }) {
  const { showSaved } = useWriting();
  const isPause = kind === "pause";
  return (
    <FormDialog
      above={isPause ? "Pause" : "Save progress"}
      title={row.title ?? row.id}
      draft={`left-off:${row.path}`}
      fields={[{ name: "note", label: "How far has the work got?", rows: 4, isRequired: !isPause }]}
      verb={isPause ? "Pause sprint" : "Save progress"}
      write={async ({ note }) =>
        showSaved(
          await commands.advanceSprint(row.path, { kind, note }),
          isPause ? `${row.id} is paused` : "The sprint's progress is saved",
        )
      }
    />
  );
}

function HandDialog({ row }: { row: SprintRow }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above="Assign to an agent"
      title={row.title ?? row.id}
      draft={`hand-sprint:${row.path}`}
      fields={[
        {
          ...useRecipientField("agent", "To"),
          isRequired: true,
        },
      ]}
      verb="Assign sprint"
      write={async ({ agent }) =>
        showSaved(await commands.handSprint(row.path, agent), `${row.id} has been assigned to ${agent}`)
      }
    >
      <p className="soft">The agent gets a message with the plan and the milestones.</p>
    </FormDialog>
  );
}
