import { useQuery } from "@tanstack/react-query";
import { commands, read } from "../backend";
import { Dialog } from "../components/Dialog";
import { Loaded } from "../components/Loaded";
import { SavedFiles } from "../entities/changes/SavedFiles";
import { useSaving } from "../entities/writing/consent";
import { useWriting } from "../entities/writing/Writing";

/** Says what an undo would take back, and takes back that change and no other. */
export function UndoDialog() {
  const { closeDialog, showUndone } = useWriting();
  const query = useQuery({ ...read("lastChange"), staleTime: "static", gcTime: 0 });
  const operation = query.data?.files.length ? query.data.operation : null;
  const { questions, state, confirm } = useSaving(
    async () => showUndone(await commands.undo(operation)),
    closeDialog,
  );
  return (
    <Dialog
      title="Undo your last change"
      confirm={operation ? confirm("Undo change") : undefined}
      isOnlyToRead={!operation}
      {...state}
    >
      <Loaded query={query}>
        {(change) =>
          change ? (
            <>
              <p data-last-change>
                <strong>{change.subject}</strong>
              </p>
              {operation ? (
                <>
                  <p className="soft">
                    Anything that others have saved since then is kept. You can redo your change afterwards.
                  </p>
                  <SavedFiles
                    title="What the undo will change"
                    saved={{ files: change.files, remarks: [] }}
                  />
                  {questions}
                </>
              ) : (
                <p className="soft">
                  This change cannot be undone, because reviews, decisions and actions stay on record. To
                  correct a mistake, record a new review, decision or action.
                </p>
              )}
            </>
          ) : (
            <p className="soft">You have no changes to undo in this folder on this branch.</p>
          )
        }
      </Loaded>
    </Dialog>
  );
}
