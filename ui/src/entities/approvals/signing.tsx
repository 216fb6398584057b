// What a person gives in order to sign. A passphrase is never kept as a draft.

import { useState } from "react";
import { type Credentials, commands, isInBrowser, type Me, useRead } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { Notice } from "../../components/surfaces";
import { FormDialog, type FormPart } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

const HERE = isInBrowser ? "in this browser" : "on this computer";

export interface Signing extends FormPart {
  credentials: Credentials;
}

/** Unlocks the person's key or, in a project without approvers, makes it. */
export function useSigning(): Signing {
  const me = useRead("roster").data?.me;
  const project = useRead("summary").data?.name;
  const newKey = useNewKey();
  const [passphrase, setPassphrase] = useState("");
  const { openDialog } = useWriting();
  if (me?.kind === "first") {
    const form = (
      <div className="stack tight">
        <p>
          <strong>You will be this project's first approver.</strong> Baton will create a key that signs your
          decisions, and keep it on this computer, outside the project.
        </p>
        {newKey.form}
      </div>
    );
    return { ...newKey, form };
  }
  // A failed attempt may have made the key already.
  const credentials = { name: "", passphrase: passphrase || newKey.credentials.passphrase };
  if (me?.kind !== "approver") return { credentials, isReady: false, form: me && <NoApprover me={me} /> };
  const form = me.has_passphrase ? (
    <div className="stack tight">
      <TextField
        label={`Your passphrase, to sign as ${me.name}`}
        name="passphrase"
        type="password"
        value={passphrase}
        onChange={setPassphrase}
      />
      <button type="button" className="text-button" onClick={() => openDialog(<LostKeyDialog />)}>
        I have forgotten my passphrase
      </button>
    </div>
  ) : (
    <small>
      You are signing as {me.name}, in {project}.
    </small>
  );
  return { credentials, form, isReady: !me.has_passphrase || credentials.passphrase !== "" };
}

function useNewKey(): Signing {
  const me = useRead("roster").data?.me;
  const [typedName, setName] = useState<string>();
  const { passphrase, ...chosen } = useNewPassphrase("A passphrase (optional)");
  const name = typedName ?? (me && "name" in me ? me.name : "");
  if (isInBrowser) {
    const form = (
      <small>
        You will sign as {name}. Anybody who can use this browser can sign in your name, so keep it locked.
      </small>
    );
    return { credentials: { name, passphrase: "" }, form, isReady: true };
  }
  const form = (
    <div className="stack tight">
      <TextField label="Your name" name="signer" value={name} onChange={setName} />
      {chosen.form}
    </div>
  );
  return { credentials: { name, passphrase }, form, isReady: name.trim() !== "" && chosen.isReady };
}

export function useNewPassphrase(label: string): FormPart & { passphrase: string } {
  const [passphrase, setPassphrase] = useState("");
  const [again, setAgain] = useState("");
  const form = (
    <div className="stack tight">
      <div className="row">
        <TextField
          label={label}
          name="passphrase"
          type="password"
          value={passphrase}
          onChange={setPassphrase}
        />
        {passphrase && (
          <TextField
            label="Repeat the passphrase"
            name="again"
            type="password"
            value={again}
            onChange={setAgain}
          />
        )}
      </div>
      <small role="status">
        {passphrase && !passphrase.startsWith(again)
          ? "The two passphrases do not match."
          : "Choose a passphrase if agents run on this computer. Otherwise they could sign decisions in your name."}
      </small>
    </div>
  );
  return { passphrase, form, isReady: passphrase === "" || passphrase === again };
}

export function NoApprover({ me }: { me: Me }) {
  const { openDialog } = useWriting();
  if (useRead("roster").data?.standing.kind === "no-approvers") {
    return (
      <Notice tone="info" title="This project has no approvers yet">
        <p>
          The first approver cannot be set up from a browser. Ask the person who invited you to become one,
          and then ask to join.
        </p>
      </Notice>
    );
  }
  return me.kind === "asked" ? (
    <Notice tone="info" title="You have asked to join">
      <p>
        Tell an approver your code, <strong className="nowrap">{me.code}</strong>, so that they can let you
        in.
      </p>
    </Notice>
  ) : (
    <Notice
      tone="info"
      title="Only an approver can sign"
      action={
        <Button data-action="ask-to-join" onClick={() => openDialog(<JoinDialog />)}>
          Ask to join…
        </Button>
      }
    >
      <p>You are not an approver {HERE}.</p>
    </Notice>
  );
}

export function JoinDialog() {
  const { showSaved } = useWriting();
  const newKey = useNewKey();
  return (
    <FormDialog
      title="Ask to become an approver"
      draft="join"
      fields={[]}
      part={newKey}
      verb="Ask to join"
      write={async () => showSaved(await commands.askToJoin(newKey.credentials), "You have asked to join")}
    >
      <p className="soft">
        Baton will create a key that signs your decisions, and keep it {HERE}. An approver can then let you
        in.
      </p>
    </FormDialog>
  );
}

export function LostKeyDialog() {
  const { openDialog, closeDialog } = useWriting();
  return (
    <Dialog
      title="Get a new key"
      confirm={{ text: "Ask to join again…", run: () => openDialog(<JoinDialog />) }}
      alternative={<Button onClick={() => openDialog(<StartOverDialog />)}>No approver has a key…</Button>}
      onCancel={closeDialog}
    >
      <p>
        A key or its passphrase cannot be recovered. Ask to join with a new key. Another approver can then let
        you in and remove your old key.
      </p>
    </Dialog>
  );
}

export function StartOverDialog() {
  const { showSaved } = useWriting();
  const newKey = useNewKey();
  return (
    <FormDialog
      title="Reset the list of approvers"
      draft="start-over"
      fields={[]}
      part={newKey}
      verb="Reset approvers"
      isDangerous
      write={async () =>
        showSaved(await commands.startOver(newKey.credentials), "You are the first approver")
      }
    >
      <p>
        You will become the first approver, with a new key. All earlier approvers, and any approvals that have
        not been used yet, will no longer count. Each colleague will be asked to accept the change, and then
        to join again.
      </p>
    </FormDialog>
  );
}
