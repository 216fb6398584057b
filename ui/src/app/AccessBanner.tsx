import { commands, useRead } from "../backend";
import { Button } from "../components/controls";
import { FailureNotice } from "../components/Loaded";
import { Notice } from "../components/surfaces";
import { WebLink } from "../entities/markdown/WebLink";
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
        verb="Turn saving on"
        startsRepository
        write={async () => showSaved(await commands.commitExisting(), "Changes can now be saved")}
      >
        <p>
          Baton will make this folder a git repository, which keeps a history of changes, and save the
          project's current work in it.
        </p>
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
        <FailureNotice tone="warn" thrown={access.obstacle}>
          {["no-git", "git-too-old"].includes(access.obstacle.code) && (
            <p>
              <WebLink address="https://git-scm.com/downloads">Open git's download page</WebLink>
            </p>
          )}
        </FailureNotice>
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
              : "Automatic sync cannot run until you trust this project's scripts."
          }
          action={
            <Button data-action="consent" onClick={ask}>
              {access.needs_identity ? "Enter your name…" : "Review the scripts…"}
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
        title="A change was interrupted before it was saved."
        action={<Button onClick={() => undo(null)}>Undo the change</Button>}
      >
        <p>{access.interrupted}</p>
      </Notice>
    </div>
  );
}
