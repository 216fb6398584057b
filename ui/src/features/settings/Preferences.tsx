import { catchUp, commands, type Preferences, type Theme, useRead } from "../../backend";
import { Button, Checkbox, Segmented } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { showFailure } from "../../components/Toast";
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
            detail="When something new needs you while you are using another window"
          >
            <Checkbox
              name="notifies"
              checked={now.notifies}
              onChange={() => set({ ...now, notifies: !now.notifies })}
            >
              Notify me
            </Checkbox>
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
