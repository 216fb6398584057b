import { type ReactNode, useMemo, useState } from "react";
import { commands, type ItemCard } from "../backend";
import type { MoveDialogProps } from "../entities/items/moveDialog";
import { type Moves, MovesContext } from "../entities/items/moves";
import { isStagePlan, shownId } from "../entities/project/items";
import { useWriting } from "../entities/writing/Writing";
import { CloseItemDialog } from "../features/items/CloseItemDialog";
import { MergeDialog } from "../features/items/MergeDialog";
import { SendBackDialog } from "../features/items/SendBackDialog";
import { CloseStagePlanDialog } from "../features/stage-plans/CloseStagePlanDialog";
import { SupersedeDialog } from "../features/stage-plans/SupersedeDialog";

/** Carries out the moves that screens ask for. */
export function MovesProvider({ children }: { children: ReactNode }) {
  const { openDialog, closeDialog, writeNow, showSaved } = useWriting();
  const [lastMoved, setLastMoved] = useState<Moves["lastMoved"]>(null);
  const moves = useMemo<Moves>(() => {
    const leadingTo = (card: ItemCard, state: string): MoveDialogProps => ({
      card,
      onEnd: closeDialog,
      onMoved(saved) {
        setLastMoved(card.key);
        showSaved(
          saved,
          `${shownId(card)} ${state}${saved.opened ? `, and ${saved.opened} is up next` : ""}`,
        );
      },
    });
    return {
      lastMoved,
      start: (card) =>
        writeNow(() => commands.startItem(card.key).then(leadingTo(card, "is in progress").onMoved)),
      close(card) {
        const Dialog = isStagePlan(card.key) ? CloseStagePlanDialog : CloseItemDialog;
        openDialog(<Dialog {...leadingTo(card, card.is_unreviewed ? "has been reviewed" : "is closed")} />);
      },
      merge: (card) => openDialog(<MergeDialog {...leadingTo(card, "has been merged")} />),
      supersede: (card) => openDialog(<SupersedeDialog {...leadingTo(card, "has been replaced")} />),
      "send-back": (card) => openDialog(<SendBackDialog {...leadingTo(card, "has been sent back")} />),
    };
  }, [openDialog, closeDialog, writeNow, showSaved, lastMoved]);
  return <MovesContext value={moves}>{children}</MovesContext>;
}
