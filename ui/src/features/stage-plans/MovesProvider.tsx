import { type ReactNode, useMemo, useState } from "react";
import { type Card, commands, type Moved } from "../../backend";
import { type Moves, MovesContext } from "../../components/moves";
import { FormDialog } from "../../components/writing/FormDialog";
import { useWriting } from "../../components/writing/Writing";
import { CloseDialog } from "./CloseDialog";
import { SupersedeDialog } from "./SupersedeDialog";

/** Carries out the moves that screens ask for. */
export function MovesProvider({ children }: { children: ReactNode }) {
  const { ask, dismiss, atOnce, announce } = useWriting();
  const [lastMoved, setLastMoved] = useState<string | null>(null);
  const moves = useMemo<Moves>(() => {
    const done = (state: string) => (moved: Moved) => {
      setLastMoved(moved.path);
      announce(moved, `${moved.id} is ${state}${moved.opened ? `, and ${moved.opened} is up next` : ""}`);
    };
    return {
      lastMoved,
      start: (card) => atOnce(() => commands.start(card.path).then(done("in progress"))),
      close: (card) => ask(<CloseDialog card={card} onMoved={done("closed")} onEnd={dismiss} />),
      supersede: (card) => ask(<SupersedeDialog card={card} onMoved={done("superseded")} onEnd={dismiss} />),
      "send-back": (card) => ask(<SendBackDialog card={card} onMoved={done("sent back")} />),
    };
  }, [ask, dismiss, atOnce, announce, lastMoved]);
  return <MovesContext value={moves}>{children}</MovesContext>;
}

function SendBackDialog({ card, onMoved }: { card: Card; onMoved(moved: Moved): void }) {
  return (
    <FormDialog
      above={`Send back ${card.id}`}
      title={card.title}
      draft={`send-back:${card.path}`}
      fields={[{ name: "note", label: "What has to change?", rows: 4, isRequired: true }]}
      verb="Send it back"
      write={({ note }) => commands.sendBack(card.path, note).then(onMoved)}
    >
      <p className="soft">The agent gets your note. The card returns for review once the pass has changed.</p>
    </FormDialog>
  );
}
