import { useNavigate } from "@tanstack/react-router";
import { commands, isInBrowser, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Page, Panel } from "../../components/surfaces";
import { showFailure, showToast } from "../../components/Toast";
import { LaunchersDialog } from "../../entities/agents/LaunchersDialog";
import { SetUpAgentsDialog } from "../../entities/agents/SetUpAgentsDialog";
import { PolicyPanel } from "../../entities/approvals/Policy";
import { useProject } from "../../entities/project/context";
import { SignedInAs } from "../../entities/sharing/SignedInAs";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";
import { KeySetting } from "./KeySetting";
import { PreferenceList } from "./Preferences";
import { Setting } from "./Setting";

export function Settings() {
  return isInBrowser ? <InBrowser /> : <OnThisComputer />;
}

function InBrowser() {
  return (
    <Page title="Settings">
      <div className="stack readable">
        <Panel title="This browser">
          <div className="stack tight">
            <SignedInAs />
            <small>
              Your role, your notifications and the project's settings are changed on the computer that shares
              it.
            </small>
          </div>
        </Panel>
        <PolicyPanel />
      </div>
    </Page>
  );
}

function OnThisComputer() {
  const navigate = useNavigate();
  const { root } = useProject();
  const { openDialog } = useWriting();
  const sync = useRead("syncStatus").data;
  return (
    <Page title="Settings">
      <div className="two-panels">
        <div className="stack">
          <Panel title="You, in this project">
            <ul className="plain-list">
              <NameSetting />
              <KeySetting />
            </ul>
          </Panel>
          <Panel title="This computer">
            <PreferenceList />
          </Panel>
        </div>
        <div className="stack">
          <PolicyPanel />
          <Panel title="This project">
            <ul className="plain-list">
              <Setting name="Folder" detail={root}>
                <Button
                  aria-label="Show the folder"
                  data-action="reveal"
                  onClick={() => commands.reveal("").catch(showFailure)}
                >
                  Show
                </Button>
              </Setting>
              <Setting name="Team" detail={sync?.words}>
                <Button onClick={() => navigate({ to: "/sync" })}>Open</Button>
              </Setting>
              <PrefixSetting />
              <Setting name="Agents" detail="Tell coding agents how to work here">
                <Button onClick={() => openDialog(<SetUpAgentsDialog />)}>Set up…</Button>
              </Setting>
              <Setting
                name="Running agents"
                detail="Their commands on this computer, and how many may run at once"
              >
                <Button data-action="launchers" onClick={() => openDialog(<LaunchersDialog />)}>
                  Change…
                </Button>
              </Setting>
            </ul>
          </Panel>
        </div>
      </div>
    </Page>
  );
}

function NameSetting() {
  const identity = useRead("identity").data;
  const { openDialog } = useWriting();
  const dialog = (
    <FormDialog
      title="Your name in this project"
      draft={null}
      fields={[
        { name: "name", label: "Your name", isRequired: true, initial: identity?.name },
        { name: "email", label: "Your email address", isRequired: true, initial: identity?.email },
      ]}
      verb="Save"
      isPersonal
      write={async (identity) => {
        await commands.grant({ identity, trusts_hooks: false, starts_repository: false });
        showToast({ tone: "ok", title: "Your changes will now be saved under this name" });
      }}
    >
      <p className="soft">
        Your name and email address are saved with each change, so that the team can see who made it.
      </p>
    </FormDialog>
  );
  return (
    <Setting name="Name" detail={identity ? `${identity.name} · ${identity.email}` : "Not set yet"}>
      <Button data-action="identity" aria-label="Change your name" onClick={() => openDialog(dialog)}>
        Change…
      </Button>
    </Setting>
  );
}

function PrefixSetting() {
  const prefix = useRead("commitPrefix").data?.prefix;
  const { openDialog, showSaved } = useWriting();
  const dialog = (
    <FormDialog
      title="A prefix for Baton's changes"
      draft={null}
      fields={[
        {
          name: "wanted",
          label: "The prefix",
          example: "chore:",
          initial: prefix ?? "",
          failures: ["bad-prefix"],
        },
      ]}
      verb="Save"
      write={async ({ wanted }) =>
        showSaved(
          await commands.setCommitPrefix(wanted),
          wanted.trim() ? "The prefix is saved" : "The prefix has been removed",
        )
      }
    >
      <p className="soft">
        Some projects accept a change only if its description starts with a certain prefix. This setting
        applies to the whole team.
      </p>
    </FormDialog>
  );
  return (
    <Setting name="Commit prefix" detail={prefix ?? "None"}>
      <Button data-action="prefix" aria-label="Change the commit prefix" onClick={() => openDialog(dialog)}>
        Change…
      </Button>
    </Setting>
  );
}
