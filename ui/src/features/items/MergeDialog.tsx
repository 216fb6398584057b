import { commands } from "../../backend";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { MergeFacts, useMergePreview } from "../../entities/branches/Merge";
import type { MoveDialogProps } from "../../entities/items/moveDialog";
import { idBeside } from "../../entities/project/items";
import { useSaving } from "../../entities/writing/consent";

/** For an item that has been closed on its branch. */
export function MergeDialog({ card, onMoved, onEnd }: MoveDialogProps) {
  const query = useMergePreview(card.key);
  const preview = query.data;
  const { questions, state, confirm } = useSaving(
    async () => onMoved(await commands.merge(card.key, preview?.version ?? "")),
    onEnd,
  );
  return (
    <Dialog
      above={`Merge ${idBeside(card) ?? "card"}`}
      title={card.title}
      confirm={
        preview ? confirm(`Merge ${preview.from.name}`, { isDisabled: preview.obstacle !== null }) : undefined
      }
      {...state}
    >
      {questions}
      <Loaded query={query}>
        {(shown) =>
          shown ? <MergeFacts preview={shown} /> : <p className="soft">This work has already been merged.</p>
        }
      </Loaded>
    </Dialog>
  );
}
