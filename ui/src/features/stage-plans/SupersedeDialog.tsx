import { commands, useRead } from "../../backend";
import { Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { useSigning } from "../../entities/approvals/signing";
import type { MoveDialogProps } from "../../entities/items/moveDialog";
import { useLeaseWarning } from "../../entities/leases/Holder";
import { idBeside, withId } from "../../entities/project/items";
import { useSaving } from "../../entities/writing/consent";
import { useDraft } from "../../entities/writing/draft";

export function SupersedeDialog({ card, onMoved, onEnd }: MoveDialogProps) {
  const [successor, setSuccessor] = useDraft(`successor:${card.path}`);
  const preview = useRead("previewClose", card.path, null).data;
  const holding = useLeaseWarning(preview?.card.lease);
  const signing = useSigning();
  const needsSignOff = preview?.needs_sign_off ?? false;
  const { questions, state, confirm } = useSaving(async () => {
    if (needsSignOff) await commands.signItemOff(card.key, null, signing.credentials);
    onMoved(await commands.supersede(card.path, successor, await holding.fence()));
    setSuccessor("");
  }, onEnd);
  return (
    <Dialog
      above={`Replace ${idBeside(card) ?? "stage-plan"}`}
      title={card.title}
      confirm={confirm("Replace stage-plan", {
        isDisabled: !successor || (needsSignOff && !signing.isReady),
      })}
      {...state}
    >
      {questions}
      {holding.notice}
      <p className="soft">
        This closes the stage-plan without finishing it. Its files are kept, and it no longer counts towards
        its stage.
      </p>
      <Loaded query={useRead("successors", card.path)}>
        {(cards) => (
          <div>
            <h3>Which stage-plan replaces this one?</h3>
            {cards.length === 0 ? (
              <p className="soft">
                There is no other stage-plan yet. Choose “New stage-plan” on the board to create the
                replacement first.
              </p>
            ) : (
              <Select
                label="Replacement stage-plan"
                options={cards.map(({ id, title, path }) => ({ value: path, text: withId(id, title) }))}
                value={successor || null}
                onChange={setSuccessor}
              />
            )}
          </div>
        )}
      </Loaded>
      {needsSignOff && signing.form}
    </Dialog>
  );
}
