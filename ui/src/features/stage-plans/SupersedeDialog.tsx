import { commands, useRead } from "../../backend";
import { Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { useSigning } from "../../entities/approvals/signing";
import type { MoveDialogProps } from "../../entities/items/moveDialog";
import { useLeaseWarning } from "../../entities/leases/Holder";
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
      above={`Supersede ${card.id}`}
      title={card.title}
      confirm={confirm("Supersede it", { isDisabled: !successor || (needsSignOff && !signing.isReady) })}
      {...state}
    >
      {questions}
      {holding.notice}
      <p className="soft">
        This closes the stage-plan unfinished. Its files stay, and it no longer counts towards its stage.
      </p>
      <Loaded query={useRead("successors", card.path)}>
        {(cards) => (
          <div>
            <h3>Which stage-plan takes its place?</h3>
            {cards.length === 0 ? (
              <p className="soft">There is no other yet. The new one has to be written first.</p>
            ) : (
              <Select
                label="Successor"
                options={cards.map(({ id, title, path }) => ({ value: path, text: `${id} ${title}` }))}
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
