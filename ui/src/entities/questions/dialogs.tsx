import { commands, type ItemLink, useRead } from "../../backend";
import { whereItGoes } from "../branches/location";
import { Prose } from "../markdown/Prose";
import { useNoun } from "../project/conventions";
import { shownId } from "../project/items";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

export function AnswerDialog({
  path,
  title,
  isNote = false,
}: {
  path: string;
  title: string;
  isNote?: boolean;
}) {
  const { showSaved } = useWriting();
  const location = useRead("locationOf", path).data;
  return (
    <FormDialog
      above={isNote ? "Resolve a note" : "Answer a question"}
      title={title}
      draft={`answer:${path}`}
      fields={[
        {
          name: "answer",
          label: isNote ? "Why does this note no longer apply?" : "Your answer",
          rows: 4,
          isRequired: true,
        },
      ]}
      verb={isNote ? "Resolve note" : "Send the answer"}
      write={async ({ answer }) =>
        showSaved(
          await commands.answer(path, answer),
          isNote ? "The note has been resolved" : "Your answer is saved",
        )
      }
    >
      <div className="soft">
        <Prose path={path} />
      </div>
      {location && (
        <small>Your answer goes to the place where the agent is working. {whereItGoes(location)}</small>
      )}
    </FormDialog>
  );
}

/** `blocked` is the item that waits for the answer, if that is known already. */
export function QuestionDialog({ blocked }: { blocked?: ItemLink }) {
  const { showSaved } = useWriting();
  const addressee = { name: "addressee" as const, label: "Who should answer?" };
  const waiting = {
    name: "waiting" as const,
    label: "What is waiting for the answer?",
    example: `The ${useNoun("item").one}'s ID`,
  };
  return (
    <FormDialog
      above={blocked && `${shownId(blocked)} will wait for the answer`}
      title="Ask a question"
      draft={`question:${blocked?.key ?? ""}`}
      fields={[
        { name: "title", label: "The question", isRequired: true },
        { name: "text", label: "What they need to know", rows: 4 },
        blocked ? addressee : [addressee, waiting],
      ]}
      verb="Ask question"
      write={async ({ waiting: typed, ...question }) =>
        showSaved(
          await commands.raise({
            ...question,
            blocks: blocked ? [blocked.key] : typed.split(/[\s,]+/).filter(Boolean),
            is_for_agents: false,
          }),
          "Your question is saved",
        )
      }
    />
  );
}

export function NoteDialog() {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title="Leave a note for the next agent"
      draft="agent-note"
      fields={[
        { name: "title", label: "The note, in one line", isRequired: true },
        { name: "text", label: "Details", rows: 4 },
      ]}
      verb="Save note"
      write={async (note) =>
        showSaved(
          await commands.raise({ ...note, addressee: null, blocks: [], is_for_agents: true }),
          "Your note is saved",
        )
      }
    />
  );
}
