import { createContext, Fragment, type ReactNode, useContext, useMemo, useState } from "react";
import { catchUp, commands, requireConnection, type Saved } from "../../backend";
import { Dialog } from "../../components/Dialog";
import { showFailure, showToast } from "../../components/Toast";
import { ConsentDialog, needsConsent } from "./consent";
import { isRefusedCommit, WriteFailure } from "./WriteFailure";

/** What every screen needs in order to change something. */
interface Writing {
  /** Opens a dialog, in place of any that is open. */
  openDialog(dialog: ReactNode): void;
  closeDialog(): void;
  /** For a write that has no dialog of its own. */
  writeNow(write: () => Promise<void>): Promise<void>;
  /** Says that it is done, and offers to undo it where that is possible. */
  showSaved(saved: Saved, title: string): void;
  /** Says that it is taken back, and offers to redo it. */
  showUndone(saved: Saved): void;
  undo(operation: string | null): void;
  /** Makes again what the last undo took back. */
  redo(): void;
}

const WritingContext = createContext<Writing | null>(null);

export function useWriting(): Writing {
  const writing = useContext(WritingContext);
  if (!writing) throw new Error("No project is open.");
  return writing;
}

const DialogContext = createContext<ReactNode>(null);

export function WritingProvider({ children }: { children: ReactNode }) {
  const [dialog, setDialog] = useState<ReactNode>(null);
  const writing = useMemo<Writing>(() => {
    let opened = 0;
    // The key keeps one form's text out of the next.
    const openDialog = (next: ReactNode) => setDialog(<Fragment key={opened++}>{next}</Fragment>);
    const closeDialog = () => setDialog(null);
    const writeNow = async (write: () => Promise<void>) => {
      try {
        requireConnection();
        if (needsConsent(await commands.access()))
          openDialog(<ConsentDialog write={write} onEnd={closeDialog} />);
        else await write();
      } catch (thrown) {
        if (isRefusedCommit(thrown) && (await commands.commitPrefix()).is_checked)
          openDialog(
            <Dialog title="The change was refused" isOnlyToRead onCancel={closeDialog}>
              <WriteFailure thrown={thrown} />
            </Dialog>,
          );
        else showFailure(thrown);
      }
      await catchUp();
    };
    const showSaved = ({ operation, remarks }: Saved, title: string) =>
      showToast({ tone: "ok", title, details: remarks, undo: operation ? () => undo(operation) : undefined });
    const showUndone = ({ operation, remarks }: Saved) =>
      showToast({
        tone: "ok",
        title: "The change was undone",
        details: remarks,
        undo: operation ? () => redo(operation) : undefined,
        isRedo: true,
      });
    const undo = (operation: string | null) =>
      writeNow(async () => showUndone(await commands.undo(operation)));
    const redo = (undoing?: string) =>
      writeNow(async () =>
        showSaved(await (undoing ? commands.undo(undoing) : commands.redo()), "The change was made again"),
      );
    return { openDialog, closeDialog, writeNow, showSaved, showUndone, undo, redo };
  }, []);
  return (
    <WritingContext value={writing}>
      <DialogContext value={dialog}>{children}</DialogContext>
    </WritingContext>
  );
}

/** Where the open dialog goes, so that it is inside every provider. */
export function OpenDialog() {
  return useContext(DialogContext);
}
