// The dialogs that more than one screen opens.

import { commands, useRead } from "../../backend";
import { Changes } from "../document/Changes";
import { Prose } from "../markdown/Prose";
import { navigate } from "../route";
import { FormDialog } from "./FormDialog";
import { useWriting } from "./Writing";

export function AnswerDialog({
  path,
  title,
  isNote = false,
}: {
  path: string;
  title: string;
  isNote?: boolean;
}) {
  const { announce } = useWriting();
  return (
    <FormDialog
      above={isNote ? "Settle a note" : "Answer a question"}
      title={title}
      draft={`answer:${path}`}
      fields={[
        {
          name: "answer",
          label: isNote ? "Why it no longer applies" : "Your answer",
          rows: 4,
          isRequired: true,
        },
      ]}
      verb={isNote ? "Settle it" : "Send the answer"}
      write={async ({ answer }) =>
        announce(await commands.answer(path, answer), isNote ? "The note is settled" : "Your answer is saved")
      }
    >
      <div className="soft">
        <Prose path={path} />
      </div>
    </FormDialog>
  );
}

export function QuestionDialog({ blocks = "" }: { blocks?: string }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      title="Ask a question"
      draft={`question:${blocks}`}
      fields={[
        { name: "title", label: "The question", isRequired: true },
        { name: "text", label: "What they need to know", rows: 4 },
        [
          { name: "addressee", label: "Who should answer" },
          { name: "blocked", label: "What waits for it", example: "SP-004", initial: blocks },
        ],
      ]}
      verb="Ask"
      write={async ({ blocked, ...question }) =>
        announce(
          await commands.raise({
            ...question,
            blocks: blocked.split(/[\s,]+/).filter(Boolean),
            is_for_agents: false,
          }),
          "Your question is saved",
        )
      }
    />
  );
}

export function NoteDialog() {
  const { announce } = useWriting();
  return (
    <FormDialog
      title="Leave a note for the next agent"
      draft="agent-note"
      fields={[
        { name: "title", label: "In one line", isRequired: true },
        { name: "text", label: "More", rows: 4 },
      ]}
      verb="Leave it"
      write={async (note) =>
        announce(
          await commands.raise({ ...note, addressee: null, blocks: [], is_for_agents: true }),
          "Your note is saved",
        )
      }
    />
  );
}

export function NewStagePlanDialog() {
  const { announce } = useWriting();
  const stages = useRead("outline").data?.stages.filter((stage) => stage.id) ?? [];
  const current =
    stages.find((stage) => !stage.met && (stage.passes === 0 || stage.closed < stage.passes)) ??
    stages.at(-1);
  const options = stages.map(({ id, title }) => ({ value: id ?? "", text: `${id} ${title}` }));
  return (
    <FormDialog
      title="New stage-plan"
      draft="stage-plan"
      fields={[
        { name: "title", label: "What is this session to do?", isRequired: true },
        options.length > 0 ? [{ name: "stage", label: "Stage", options, initial: current?.id ?? "" }] : [],
        [
          { name: "scope", label: "Scope", example: "batch 2" },
          { name: "time_box", label: "Time-box", example: "90 min" },
          { name: "addressee", label: "For", example: "Anybody" },
        ],
        {
          name: "context",
          label: "What the agent has to know",
          rows: 5,
          example: "It remembers nothing. Five to fifteen lines are about right.",
        },
      ]}
      verb="Create it"
      write={async (plan) => {
        const written = await commands.newStagePlan({ ...plan, stage: plan.stage || null, goal: null });
        announce(written, `${written.id} is up next`);
        navigate({ screen: "board" });
      }}
    />
  );
}

export function AdoptEditDialog({ path }: { path: string }) {
  const latest = useRead("revisions", path).data?.[0];
  const { announce } = useWriting();
  return (
    <FormDialog
      above={path}
      title="Turn the edit into a new version"
      draft={`adopt:${path}`}
      fields={[{ name: "summary", label: "What changed, and why", rows: 2, isRequired: true }]}
      verb="Freeze it"
      write={async ({ summary }) => {
        const written = await commands.freezePlan({ kind: "edit", path }, summary);
        announce(written, `${written.id} is frozen`);
        navigate({ screen: "plans" });
      }}
    >
      <p className="soft">
        The edited text becomes the current plan, and the frozen version gets its own text back. Its latest
        edit:
      </p>
      {latest && <Changes path={path} commit={latest.commit} />}
    </FormDialog>
  );
}
