import { commands, useRead } from "../backend";
import { Button } from "../components/controls";
import { FailureNotice } from "../components/Loaded";
import { Notice } from "../components/surfaces";
import { needsConsent } from "../entities/writing/consent";
import { FormDialog } from "../entities/writing/FormDialog";
import { useWriting } from "../entities/writing/Writing";

/** Says what is switched off, and how to switch it on. */
export function AccessBanner() {
  const { data: access } = useRead("access");
  const isAutomatic = useRead("syncStatus").data?.is_automatic;
  const { openDialog, writeNow, showSaved, undo } = useWriting();
  if (access?.obstacle?.code === "no-repository") {
    const dialog = (
      <FormDialog
        title="Keep this project's history"
        draft="history"
        fields={[]}
        verb="Turn it on"
        startsRepository
        write={async () => showSaved(await commands.commitExisting(), "Changes can now be saved")}
      >
        <p>Baton makes this folder a git repository, and saves the project's work in it as it stands.</p>
      </FormDialog>
    );
    return (
      <div className="banner">
        <Notice
          tone="warn"
          title={access.obstacle.message}
          action={<Button onClick={() => openDialog(dialog)}>Turn saving on…</Button>}
        >
          <p>If your team already shares this project, open your copy of it instead.</p>
        </Notice>
      </div>
    );
  }
  if (access?.obstacle) {
    return (
      <div className="banner">
        <FailureNotice tone="warn" thrown={access.obstacle} />
      </div>
    );
  }
  if (access && isAutomatic && needsConsent(access) && !access.interrupted) {
    // The write asks first, and setting it again wakes the sync.
    const ask = () => writeNow(async () => void (await commands.setAutomaticSync(true)));
    return (
      <div className="banner">
        <Notice
          tone="info"
          title={
            access.needs_identity
              ? "Automatic sync needs your name."
              : "Automatic sync needs your trust in this project's scripts."
          }
          action={
            <Button data-action="consent" onClick={ask}>
              {access.needs_identity ? "Give your name…" : "Look at them…"}
            </Button>
          }
        >
          <p>Until then, nothing is sent or received.</p>
        </Notice>
      </div>
    );
  }
  if (!access?.interrupted) return null;
  return (
    <div className="banner">
      <Notice
        tone="warn"
        title="A change was cut off before it was saved."
        action={<Button onClick={() => undo(null)}>Take it back</Button>}
      >
        <p>{access.interrupted}</p>
      </Notice>
    </div>
  );
}
