import { commands, useRead } from "../../backend";
import { PolicyPanel } from "../../components/approvals/Policy";
import { Button } from "../../components/controls";
import { useProject } from "../../components/project";
import { navigate } from "../../components/route";
import { Page, Panel } from "../../components/surfaces";
import { showFailure, showToast } from "../../components/Toast";
import { FormDialog } from "../../components/writing/FormDialog";
import { SetUpAgentsDialog } from "../../components/writing/SetUpAgentsDialog";
import { useWriting } from "../../components/writing/Writing";
import { KeySetting } from "./KeySetting";
import { PreferenceList } from "./Preferences";
import { Setting } from "./Setting";

export function Settings() {
  const { root } = useProject();
  const { ask } = useWriting();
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
                <Button onClick={() => navigate({ screen: "sync" })}>Open</Button>
              </Setting>
              <Setting name="Agents" detail="Tell coding agents how to work here">
                <Button onClick={() => ask(<SetUpAgentsDialog />)}>Set up…</Button>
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
  const { ask } = useWriting();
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
        showToast({ tone: "ok", title: "Your next changes will carry this name" });
      }}
    >
      <p className="soft">
        Your name and address are saved with each change, so that the team can see who made it.
      </p>
    </FormDialog>
  );
  return (
    <Setting name="Name" detail={identity ? `${identity.name} · ${identity.email}` : "Not given yet"}>
      <Button data-action="identity" aria-label="Change your name" onClick={() => ask(dialog)}>
        Change…
      </Button>
    </Setting>
  );
}
