import { commands, type InboxEntry, type InboxSelection, type MessageState } from "../../backend";
import { count } from "../../components/format";
import { useWriting } from "../../entities/writing/Writing";

export const USER = "user";

const DONE: Record<MessageState, string> = {
  read: "marked as read",
  unread: "marked as unread",
  archived: "archived",
};

export function useMarking() {
  const { writeNow, showSaved } = useWriting();
  return (selection: InboxSelection, state: MessageState) =>
    writeNow(async () => {
      const marked = await commands.markMessages(selection, state);
      const sparesAgents = selection.kind === "all" && selection.of.mailbox === null && state !== "unread";
      const spared = sparesAgents
        ? [
            "Messages that an agent has not read yet were left unread. To mark those messages, choose that agent's inbox.",
          ]
        : [];
      showSaved(
        { ...marked, remarks: [...marked.remarks, ...spared] },
        `${count(marked.count, "message")} ${DONE[state]}`,
      );
    });
}

export function isBlocker({ kind }: InboxEntry): boolean {
  return kind === "question" || kind === "note";
}

export function fromAndTo({ from, to, kind }: InboxEntry): string {
  const sender = from === USER ? "You" : (from ?? "Somebody");
  const recipient = to === USER ? "you" : (to ?? (kind === "note" ? "the next agent" : "anybody"));
  return `${sender} → ${recipient}`;
}
