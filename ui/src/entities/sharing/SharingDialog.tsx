import { useState } from "react";
import { catchUp, commands, type Grant, type Server, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { moment, today } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Notice, Tag } from "../../components/surfaces";
import { InviteDialog } from "./InviteDialog";
import { ServerDialog } from "./ServerDialog";

export function SharingDialog({ onNotify, onEnd }: { onNotify(): void; onEnd(): void }) {
  const [step, setStep] = useState<"server" | "invite">();
  const [failure, setFailure] = useState<unknown>();
  const server = useRead("server");
  const guests = useRead("guests");
  const back = () => setStep(undefined);
  const act = (write: Promise<unknown>) => write.then(() => setFailure(undefined), setFailure).then(catchUp);
  if (step === "server" && server.data) return <ServerDialog last={server.data.serving} onEnd={back} />;
  if (step === "invite") return <InviteDialog onEnd={back} />;
  const isOn = server.data?.state === "here" || server.data?.state === "elsewhere";
  const person = (grant: Grant & { id: string }, detail: string, verb: string) => (
    <li className="item row" key={grant.id} data-guest={grant.name}>
      <div className="grow">
        {grant.name} <Tag>{grant.role}</Tag>
        <small className="detail">
          {detail} · {grant.projects.map((folder) => folder.split(/[/\\]/).at(-1)).join(", ")}
        </small>
      </div>
      <Button
        data-action="revoke"
        aria-label={`${verb}: ${grant.name}, ${detail}`}
        onClick={() => act(commands.revoke(grant.id))}
      >
        {verb}
      </Button>
    </li>
  );
  return (
    <Dialog
      title="Share with a browser or phone"
      isOnlyToRead
      confirm={
        isOn
          ? { text: "Invite somebody…", run: () => setStep("invite") }
          : { text: "Start sharing…", run: () => setStep("server") }
      }
      alternative={
        <Button data-action="notify" onClick={onNotify}>
          Notifications…
        </Button>
      }
      failure={failure}
      onCancel={onEnd}
    >
      <Loaded query={server}>
        {(now) => <State server={now} onStop={() => act(commands.stopServer())} />}
      </Loaded>
      <Loaded query={guests}>
        {({ devices, invitations }) =>
          devices.length + invitations.length > 0 && (
            <section>
              <h3>Devices and invitations</h3>
              <ul className="plain-list">
                {devices.map((one) =>
                  person(one, `${one.label}, last used ${moment(one.last_used, today())}`, "Revoke"),
                )}
                {invitations.map((one) =>
                  person(one, `Invited until ${moment(one.expires, today())}`, "Withdraw"),
                )}
              </ul>
              <small>
                Revoking shuts a device out at once. If it was an approver, remove it under Approvals too.
              </small>
            </section>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function State({ server: { state, address }, onStop }: { server: Server; onStop(): unknown }) {
  const stop = (
    <Button data-action="stop-sharing" onClick={onStop}>
      Stop sharing
    </Button>
  );
  switch (state) {
    case "off":
      return (
        <p className="soft">
          People whom you invite can follow, answer and approve from a browser, with nothing to install. They
          reach this computer, so it has to be on, with Baton open.
        </p>
      );
    case "failed":
      return (
        <Notice tone="warn" title="Sharing is turned on, but is not running" action={stop}>
          <p>Choose “Start sharing” to try again.</p>
        </Notice>
      );
    case "here":
    case "elsewhere":
      return (
        <Notice tone="ok" title={`Sharing at ${address}`} action={state === "here" && stop}>
          <p>
            {state === "here"
              ? "It runs while this window is open, and starts again with Baton."
              : "It runs in another Baton window, or was started from a terminal."}
            {address.startsWith("http:") && " Only a browser on this computer can open that address."}
          </p>
        </Notice>
      );
  }
}
