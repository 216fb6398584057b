import { type ReactNode, useMemo, useState } from "react";
import { type Card, catchUp, commands, type Moved } from "../../backend";
import { type Moves, MovesContext } from "../../components/project";
import { showFailure, showToast } from "../../components/Toast";
import { CloseDialog } from "./CloseDialog";
import { ConsentDialog, needsConsent } from "./consent";
import { SupersedeDialog } from "./SupersedeDialog";

type Asking = { about: "close" | "supersede"; card: Card } | { about: "consent"; write(): Promise<void> };

/** Carries out the moves that screens ask for, with the dialogs and the offer to undo. */
export function MovesProvider({ children }: { children: ReactNode }) {
  const [asking, setAsking] = useState<Asking | null>(null);
  const [lastMoved, setLastMoved] = useState<string | null>(null);

  const actions = useMemo(() => {
    /** For a write that has no dialog of its own. */
    const atOnce = async (write: () => Promise<void>) => {
      try {
        if (needsConsent(await commands.access())) setAsking({ about: "consent", write });
        else await write();
      } catch (thrown) {
        showFailure(thrown);
      }
      await catchUp();
    };
    const undo = (operation: string | null, title = "The change was taken back") =>
      atOnce(async () => {
        const { remarks } = await commands.undo(operation);
        showToast({ tone: "ok", title, details: remarks });
      });
    const announce = ({ id, path, operation, remarks }: Moved, state: string) => {
      setLastMoved(path);
      showToast({
        tone: "ok",
        title: `${id} is ${state}`,
        details: remarks,
        undo: () => undo(operation, `${id} is back as it was`),
      });
    };
    return {
      announce,
      undo,
      start: (card: Card) => atOnce(async () => announce(await commands.start(card.path), "in progress")),
      close: (card: Card) => setAsking({ about: "close", card }),
      supersede: (card: Card) => setAsking({ about: "supersede", card }),
    };
  }, []);
  const moves: Moves = useMemo(() => ({ ...actions, lastMoved }), [actions, lastMoved]);

  const onEnd = () => setAsking(null);
  return (
    <MovesContext value={moves}>
      {children}
      {asking?.about === "close" && (
        <CloseDialog
          card={asking.card}
          onMoved={(moved) => actions.announce(moved, "closed")}
          onEnd={onEnd}
        />
      )}
      {asking?.about === "supersede" && (
        <SupersedeDialog
          card={asking.card}
          onMoved={(moved) => actions.announce(moved, "superseded")}
          onEnd={onEnd}
        />
      )}
      {asking?.about === "consent" && <ConsentDialog write={asking.write} onEnd={onEnd} />}
    </MovesContext>
  );
}
