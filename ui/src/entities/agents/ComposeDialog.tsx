import { useNavigate } from "@tanstack/react-router";
import { commands } from "../../backend";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";
import { useRecipientField } from "./useAgents";

export function ComposeDialog({ replyTo }: { replyTo?: string }) {
  const navigate = useNavigate();
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title={replyTo ? "Reply" : "Write to an agent"}
      draft={`compose:${replyTo ?? ""}`}
      fields={[
        {
          ...useRecipientField("to", "To"),
          isRequired: true,
        },
        { name: "text", label: "Your message", rows: 6, isRequired: true },
      ]}
      verb="Send"
      write={async (message) => {
        const sent = await commands.sendMessage(message.to, message.text, replyTo ?? null);
        showSaved(sent, `Sent to ${message.to}`);
        navigate({ to: "/inbox", search: { item: sent.key } });
      }}
    />
  );
}
