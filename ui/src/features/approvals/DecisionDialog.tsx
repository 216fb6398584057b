import { useIsMutating, useQuery } from "@tanstack/react-query";
import { commands, type DecisionVerdict, type ProposalDetails, read } from "../../backend";
import { Notice } from "../../components/surfaces";
import { useSigning } from "../../entities/approvals/signing";
import { FormDialog } from "../../entities/writing/FormDialog";
import type { FormField } from "../../entities/writing/fields";
import { useWriting } from "../../entities/writing/Writing";
import { whereItRuns } from "./states";

const WORDS: Record<DecisionVerdict, { verb: string; note: string; done: string }> = {
  grant: { verb: "Approve", note: "A note for the agent", done: "Approved" },
  "request-changes": {
    verb: "Ask for changes",
    note: "What has to change?",
    done: "You have asked for changes",
  },
  reject: { verb: "Reject", note: "Why are you rejecting this request?", done: "Rejected" },
  revoke: {
    verb: "Revoke",
    note: "Why are you revoking this approval?",
    done: "The approval has been revoked",
  },
};

const EXPIRY: FormField<"seconds"> = {
  name: "seconds",
  label: "The agent may do this once, within",
  initial: String(24 * 3600),
  options: [
    { value: String(15 * 60), text: "15 minutes" },
    { value: String(3600), text: "1 hour" },
    { value: String(24 * 3600), text: "24 hours" },
    { value: String(7 * 24 * 3600), text: "7 days" },
  ],
};

/** `shown` is what the person had in front of them when they chose. */
export function DecisionDialog({ shown, verdict }: { shown: ProposalDetails; verdict: DecisionVerdict }) {
  const { showSaved } = useWriting();
  const signing = useSigning();
  const isSaving = useIsMutating({ mutationKey: ["saving"] }) > 0;
  // A resource can be any file, and those are not watched. The key is this dialog's own, so that
  // it does not take the decision that it is saving for a change.
  const { queryFn } = read("proposal", shown.id);
  const query = useQuery({
    queryKey: ["deciding", shown.id],
    queryFn,
    refetchInterval: 1000,
    gcTime: 0,
    enabled: !isSaving,
  });
  const now = query.data ?? shown;
  const hasChanged = now.version !== shown.version;
  // Nothing that happens meanwhile is a reason not to revoke.
  const isPossible = now.verdicts.includes(verdict) && (!hasChanged || verdict === "revoke");
  const { verb, note, done } = WORDS[verdict];
  const noteField = {
    name: "note" as const,
    label: note,
    rows: 3,
    isRequired: verdict === "request-changes",
  };
  return (
    <FormDialog<"note" | "seconds">
      above={`${shown.by} asks to`}
      title={shown.action}
      draft={`${verdict}:${shown.id}`}
      fields={verdict === "grant" ? [noteField, EXPIRY] : [noteField]}
      part={{ form: isPossible && signing.form, isReady: isPossible && signing.isReady }}
      verb={verb}
      isDangerous={verdict === "revoke"}
      write={async (values) => {
        const decision = {
          verdict,
          note: values.note,
          seconds: Number(values.seconds ?? 0),
          seen: shown.version,
        };
        const saved = await commands.decide(shown.id, decision, signing.credentials);
        const { used_by } = await commands.proposal(shown.id);
        showSaved(
          saved,
          verdict === "revoke" && used_by
            ? "It was too late to revoke, because the action has already run"
            : done,
        );
      }}
    >
      {hasChanged && (
        <Notice tone="warn" title="This request changed while you were looking at it">
          <p>
            {now.message}{" "}
            {!now.verdicts.includes(verdict)
              ? "The agent has to ask again."
              : !isPossible && "Choose Cancel and read the request again before you decide."}
          </p>
        </Notice>
      )}
      {verdict === "revoke" && (
        <p className="soft">
          Revoking cannot be undone. The agent will have to ask again before it can continue.
        </p>
      )}
      {verdict === "grant" && shown.command && (
        <p className="soft">
          The agent will run <code>{shown.command}</code> {whereItRuns(shown.folder)}.
        </p>
      )}
      {verdict === "grant" && shown.resources.length > 0 && (
        <p className="soft">
          This request affects {shown.resources.map(({ name }) => name).join(", ")}. If one of these files
          changes before the agent acts, your approval no longer applies.
        </p>
      )}
    </FormDialog>
  );
}
