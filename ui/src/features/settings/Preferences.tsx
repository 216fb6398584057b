import { catchUp, commands, type Preferences, type Theme, useRead } from "../../backend";
import { Button, Checkbox, Segmented } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { showFailure } from "../../components/Toast";
import { openNotify, openSharing } from "../../entities/sharing/dialogs";
import { Setting } from "./Setting";

const THEMES: { value: Theme; text: string }[] = [
  { value: "system", text: "System" },
  { value: "light", text: "Light" },
  { value: "dark", text: "Dark" },
];

/** What holds for every project on this computer. */
export function PreferenceList() {
  const set = (wanted: Preferences) => void commands.setPreferences(wanted).then(catchUp, showFailure);
  return (
    <Loaded query={useRead("preferences")}>
      {(now) => (
        <ul className="plain-list">
          <Setting name="Theme">
            <Segmented
              label="Theme"
              options={THEMES}
              value={now.theme}
              onChange={(theme) => set({ ...now, theme })}
            />
          </Setting>
          <Setting
            name="Notifications"
            detail="When something new needs you in a project that you are not looking at"
          >
            <Checkbox
              name="notifies"
              checked={now.notifies}
              onChange={() => set({ ...now, notifies: !now.notifies })}
            >
              Notify me
            </Checkbox>
          </Setting>
          <Setting name="Chat and mail" detail="New requests and a daily digest, for when you are away">
            <Button data-action="notify" aria-label="Set up chat and mail" onClick={openNotify}>
              Set up…
            </Button>
          </Setting>
          <Setting
            name="Browsers and phones"
            detail="Let people whom you invite use Baton with nothing to install"
          >
            <Button data-action="share" onClick={openSharing}>
              Share…
            </Button>
          </Setting>
          <Setting name="Log file" detail="A record of errors, to share with anyone who is helping you">
            <Button data-action="log" onClick={() => commands.revealLog().catch(showFailure)}>
              Show the file
            </Button>
          </Setting>
        </ul>
      )}
    </Loaded>
  );
}

/** For when no project is open. */
export function PreferencesDialog({ onEnd }: { onEnd(): void }) {
  return (
    <Dialog title="Settings" isOnlyToRead onCancel={onEnd}>
      <PreferenceList />
    </Dialog>
  );
}
