// What a person can say about an action afterwards.

import { type ActionView, commands, type Trail, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Notice } from "../../components/surfaces";
import { useSigning } from "../../entities/approvals/signing";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

export function ReconcileButton({ trail }: { trail: Trail }) {
  const { openDialog } = useWriting();
  const action = useRead("action", trail.key).data;
  return (
    <Button
      needs="reconcile"
      look="main"
      data-action="reconcile"
      disabled={!action}
      onClick={() => action && openDialog(<ReconcileDialog title={trail.title} action={action} />)}
    >
      Record result…
    </Button>
  );
}

const OUTCOMES = [
  { value: "succeeded" as const, text: "It worked", detail: "The action will never be run again." },
  {
    value: "failed" as const,
    text: "It did not work",
    detail: "An agent may try again. If the action needed approval, it will need a new approval.",
  },
];

function ReconcileDialog({ title, action }: { title: string; action: ActionView }) {
  const { showSaved } = useWriting();

  return (
    <FormDialog
      above="What happened?"
      title={title}
      draft={`reconcile:${action.key}:${action.attempt}`}
      fields={[
        { name: "result", label: "Result", options: OUTCOMES, showsAllOptions: true, isRequired: true },
        { name: "note", label: "How do you know?", rows: 2 },
      ]}
      verb="Record result"
      write={async ({ result, note }) => {
        const outcome = OUTCOMES.find(({ value }) => value === result)?.value ?? ("unknown" as const);
        const report = { outcome, note, outputs: [], error: null };
        showSaved(
          await commands.reconcile(action.key, action.attempt, report),
          "The result has been recorded",
        );
      }}
    >
      {action.orphan !== null && (
        <Notice tone="warn" title="This action's command is still running">
          <p>The command may still finish on its own. Its process number is {action.orphan}.</p>
        </Notice>
      )}
    </FormDialog>
  );
}

export function AcceptDialog({ trail: { key, title, unresolved } }: { trail: Trail }) {
  const { showSaved } = useWriting();
  const signing = useSigning();
  return (
    <FormDialog
      above="Accept the problem"
      title={title}
      draft={`accept:${key}`}
      fields={[{ name: "note", label: "Why is no further action needed?", rows: 2, isRequired: true }]}
      part={signing}
      verb="Accept problem"
      write={async ({ note }) =>
        showSaved(await commands.accept(key, note, unresolved, signing.credentials), "Problem accepted")
      }
    >
      <ul>
        {unresolved.map((what) => (
          <li key={what}>{what}</li>
        ))}
      </ul>
    </FormDialog>
  );
}
