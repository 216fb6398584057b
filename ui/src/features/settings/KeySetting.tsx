import { useState } from "react";
import { commands, type Me, useRead } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { showToast } from "../../components/Toast";
import { JoinDialog, LostKeyDialog, useNewPassphrase } from "../../entities/approvals/signing";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";
import { Setting } from "./Setting";

export function KeySetting() {
  const me = useRead("roster").data?.me;
  const { openDialog } = useWriting();
  if (!me) return null;
  return (
    <Setting name="Signing key" detail={describe(me)}>
      {me.kind === "outsider" && <Button onClick={() => openDialog(<JoinDialog />)}>Ask to join…</Button>}
      {me.kind === "approver" && (
        <Button
          data-action="passphrase"
          onClick={() => openDialog(<PassphraseDialog hasOne={me.has_passphrase} />)}
        >
          {me.has_passphrase ? "Change passphrase…" : "Add a passphrase…"}
        </Button>
      )}
    </Setting>
  );
}

function describe(me: Me): string {
  switch (me.kind) {
    case "first":
      return "Baton creates your key when you first approve something";
    case "outsider":
      return "You are not an approver on this computer";
    case "asked":
      return `You have asked to join. Tell an approver your code, ${me.code}`;
    case "approver":
      return `You sign as ${me.name}, with the code ${me.code}`;
  }
}

function PassphraseDialog({ hasOne }: { hasOne: boolean }) {
  const [old, setOld] = useState("");
  const { passphrase, ...wanted } = useNewPassphrase(
    hasOne ? "New passphrase (leave empty to remove it)" : "A passphrase",
  );
  const { openDialog } = useWriting();
  const form = (
    <div className="stack tight">
      {hasOne && (
        <>
          <TextField label="Current passphrase" name="old" type="password" value={old} onChange={setOld} />
          <button type="button" className="text-button" onClick={() => openDialog(<LostKeyDialog />)}>
            I have forgotten my passphrase
          </button>
        </>
      )}
      {wanted.form}
    </div>
  );
  return (
    <FormDialog
      title={hasOne ? "Change your passphrase" : "Add a passphrase"}
      draft={null}
      fields={[]}
      part={{ form, isReady: wanted.isReady && (hasOne ? old : passphrase) !== "" }}
      verb="Save"
      isPersonal
      write={async () => {
        await commands.changePassphrase(old, passphrase);
        showToast({
          tone: "ok",
          title: passphrase ? "The passphrase is set" : "Your key no longer has a passphrase",
        });
      }}
    />
  );
}
