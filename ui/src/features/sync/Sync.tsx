import "./Sync.css";

import { commands, isInBrowser, type SyncStatus, useRead } from "../../backend";
import { Button, Checkbox } from "../../components/controls";
import { count, moment } from "../../components/format";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Notice, Page, Panel } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { GitProgress } from "../../entities/sync/GitProgress";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";
import { Carrying } from "./Carrying";
import { Conflicts } from "./Conflicts";
import { useSync } from "./syncing";

export function Sync() {
  const { today } = useProject();
  const { sync, isSyncing } = useSync();
  return (
    <Loaded query={useRead("syncStatus")}>
      {(status) => (
        <Page
          above={status.tried_at ? `Sync · last tried ${moment(status.tried_at, today)}` : "Sync"}
          title={status.words}
          actions={
            status.address && (
              <Button
                needs="sync"
                look={status.state === "stuck" ? "plain" : "main"}
                disabled={isSyncing}
                onClick={() => sync()}
              >
                Sync now
              </Button>
            )
          }
        >
          <div className="stack readable">
            {isSyncing ? (
              <GitProgress verb="Syncing" />
            ) : (
              status.failure && <FailureNotice thrown={status.failure} />
            )}
            {status.held_back.length > 0 && !isSyncing && !isInBrowser && (
              <HeldBack subjects={status.held_back} />
            )}
            <Carrying />
            {status.remarks.map((remark) => (
              <Notice key={remark} tone="info" title={remark} />
            ))}
          </div>
          {status.conflicts.length > 0 && <Conflicts conflicts={status.conflicts} />}
          <div className="readable">
            {isInBrowser ? (
              <OnTheServer status={status} />
            ) : status.address ? (
              <Settings status={status} />
            ) : (
              <NotShared />
            )}
          </div>
        </Page>
      )}
    </Loaded>
  );
}

function OnTheServer({ status: { address, is_automatic, state } }: { status: SyncStatus }) {
  const words = !address
    ? "This project is only on the computer that shares it, so your changes are saved there."
    : !is_automatic || state === "stuck" || state === "refused"
      ? "Your changes are saved on the computer that shares this project. They reach the team when its owner has synced it."
      : "The computer that shares this project syncs it with the team automatically.";
  return <p className="soft">{words}</p>;
}

function HeldBack({ subjects }: { subjects: string[] }) {
  const { sync } = useSync();
  const send = (
    <Button needs="sync" look="main" data-action="send-all" onClick={() => sync({ sends_any_commit: true })}>
      Send these changes too
    </Button>
  );
  return (
    <Notice
      tone="warn"
      title={`Syncing also sends ${count(subjects.length, "change")} that Baton did not make`}
      action={send}
    >
      <p>
        Agents or people on this computer saved these changes. Baton only asks once, and has not sent anything
        yet.
      </p>
      <p className="soft keep-lines">
        {subjects.slice(0, 6).join("\n") + (subjects.length > 6 ? "\n…" : "")}
      </p>
    </Notice>
  );
}

function Settings({ status }: { status: SyncStatus }) {
  const { openDialog, writeNow, showSaved } = useWriting();
  const isTeam = status.coordination === "remote";
  const toggleTeam = () =>
    writeNow(async () =>
      showSaved(
        await commands.setCoordination(isTeam ? "local" : "remote"),
        `Team sync is ${isTeam ? "off" : "on"}`,
      ),
    );
  const change = (
    <Button onClick={() => openDialog(<ConnectDialog old={status.address ?? ""} />)}>Change…</Button>
  );
  return (
    <Panel title="Your team's repository" action={change}>
      <div className="stack">
        <p>
          <code className="sync-address">{status.address}</code>
          <small className="detail">
            Colleagues choose “Join a team” on the welcome screen, and enter this address.
          </small>
        </p>
        <Checkbox
          name="automatic"
          checked={status.is_automatic}
          onChange={() => writeNow(async () => void (await commands.setAutomaticSync(!status.is_automatic)))}
        >
          Sync automatically
          <small className="detail">This applies to this computer, while Baton is running.</small>
        </Checkbox>
        <Checkbox name="team" checked={isTeam} onChange={toggleTeam}>
          Team sync
          <small className="detail">
            This applies to the whole team. Two computers can never take the same task or use the same
            approval. Approving requests and reserving work then need a network connection.
          </small>
        </Checkbox>
        {isTeam && <ClaimsOnBranch />}
      </div>
    </Panel>
  );
}

function ClaimsOnBranch() {
  const { openDialog, showSaved } = useWriting();
  const place = useRead("claimsPlace").data;
  if (place === "branch")
    return (
      <small data-claims="branch">
        The shared list of who is working on what is kept on the branch <code>baton-claims</code>. Do not
        delete or merge that branch.
      </small>
    );
  const dialog = (
    <FormDialog
      title="Keep the shared list on a branch"
      draft={null}
      fields={[]}
      verb="Move the list"
      write={async () => showSaved(await commands.setClaimsPlace("branch"), "The shared list is on a branch")}
    >
      <p>
        The list of who is working on what moves to the branch <code>baton-claims</code>, and colleagues
        follow by themselves. Those with an older Baton will have to update it. This cannot be undone.
      </p>
    </FormDialog>
  );
  return (
    <div className="row">
      <small className="grow">Some hosts take only branches, and refuse reservations and approvals.</small>
      <Button data-action="claims-on-branch" onClick={() => openDialog(dialog)}>
        Use a branch…
      </Button>
    </div>
  );
}

function NotShared() {
  const { openDialog } = useWriting();
  const connect = (
    <Button needs="connect" look="main" data-action="connect" onClick={() => openDialog(<ConnectDialog />)}>
      Connect…
    </Button>
  );
  return (
    <Panel title="Work with colleagues" action={connect}>
      <p className="soft">
        This project is only on this computer. To share it, make an empty repository on GitHub, GitLab or your
        own server, and connect the project to its address.
      </p>
    </Panel>
  );
}

function ConnectDialog({ old }: { old?: string }) {
  const { sync } = useSync();
  return (
    <FormDialog
      title="Connect to your team's repository"
      // An address can hold a password, so it is never kept as a draft.
      draft={null}
      fields={[
        {
          name: "address",
          label: "The repository's address",
          isRequired: true,
          initial: old,
          example: "https://example.org/team/project.git",
        },
      ]}
      verb="Connect"
      write={async ({ address }) => {
        await commands.connect(address);
        if (old === undefined) {
          await commands.setCoordination("remote");
          await commands.setAutomaticSync(true);
        }
        void sync();
      }}
    >
      {old === undefined && (
        <p>The project and its history will be sent to this address, and team sync will be turned on.</p>
      )}
    </FormDialog>
  );
}
