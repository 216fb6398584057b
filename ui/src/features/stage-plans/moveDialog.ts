import type { Card, Moved } from "../../backend";

/** What a dialog that moves a stage-plan is given. */
export interface MoveDialogProps {
  card: Card;
  onMoved(moved: Moved): void;
  onEnd(): void;
}
