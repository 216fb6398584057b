import type { ItemCard, Saved } from "../../backend";

/** What a dialog that moves an item is given. */
export interface MoveDialogProps {
  card: ItemCard;
  /** `opened` is the ID of an item that the same step has created. */
  onMoved(saved: Saved & { opened?: string | null }): void;
  onEnd(): void;
}
