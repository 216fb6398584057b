import { createContext, Fragment, type ReactNode, useContext, useMemo, useState } from "react";
import { catchUp, commands, type Saved } from "../../backend";
import { showFailure, showToast } from "../Toast";
import { ConsentDialog, needsConsent } from "./consent";

/** What every screen needs in order to change something. */
interface Writing {
  /** Opens a dialog, in place of any that is open. */
  ask(dialog: ReactNode): void;
  dismiss(): void;
  /** For a write that has no dialog of its own. */
  atOnce(write: () => Promise<void>): Promise<void>;
  /** Says that it is done, and offers to undo it where that is possible. */
  announce(saved: Saved, title: string): void;
  undo(operation: string | null): void;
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
    const ask = (next: ReactNode) => setDialog(<Fragment key={opened++}>{next}</Fragment>);
    const dismiss = () => setDialog(null);
    const atOnce = async (write: () => Promise<void>) => {
      try {
        if (needsConsent(await commands.access())) ask(<ConsentDialog write={write} onEnd={dismiss} />);
        else await write();
      } catch (thrown) {
        showFailure(thrown);
      }
      await catchUp();
    };
    const undo = (operation: string | null) =>
      atOnce(async () => {
        const { remarks } = await commands.undo(operation);
        showToast({ tone: "ok", title: "The change was taken back", details: remarks });
      });
    const announce = ({ operation, remarks }: Saved, title: string) =>
      showToast({ tone: "ok", title, details: remarks, undo: operation ? () => undo(operation) : undefined });
    return { ask, dismiss, atOnce, announce, undo };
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
