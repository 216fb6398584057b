import { Pencil } from "lucide-react";
import { useRef, useState } from "react";
import { asFailure, commands, type Editable, type TextEdit, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { FailureNotice, Loading } from "../../components/Loaded";
import { useProject } from "../project/context";
import { storedDraft } from "../writing/draft";
import { useWriting } from "../writing/Writing";
import { type FollowedText, TextOnDisk } from "./TextOnDisk";

type Edits = Partial<Record<string, TextEdit>>;

/** `target` is a Markdown file's path, or an item's key. For a protected text, the button says why it is off. */
export function EditTextButton({ target, onClick }: { target: string; onClick(): void }) {
  const { error, isPending } = useRead("editable", target);
  const hasDraft = storedDraft(useProject().root, `text:${target}`).get() !== "";
  const failure = error && asFailure(error);
  if (failure?.code === "not-editable") return null;
  return (
    <Button
      needs="saveTexts"
      data-action="edit-text"
      disabled={(isPending || failure !== null) && !hasDraft}
      title={failure ? `${failure.message} ${failure.hint}` : undefined}
      onClick={onClick}
    >
      <Pencil size={14} /> {hasDraft ? "Continue editing" : "Edit text"}
    </Button>
  );
}

/** The draft is kept on this computer until it is saved or discarded. */
export function Editing({ target, onEnd }: { target: string; onEnd(): void }) {
  const { data, error } = useRead("editable", target);
  const stored = storedDraft(useProject().root, `text:${target}`);
  // A text that was closed or deleted meanwhile must not take the draft out of reach.
  const drafted = Object.values(JSON.parse(stored.get() || "{}") as Edits).flatMap((edit) =>
    edit ? { name: edit.name, label: "Your draft", text: edit.base, is_one_line: false } : [],
  );
  const editable = data ?? (error && drafted.length > 0 ? { path: target, texts: drafted } : undefined);
  return (
    <div className="stack tight">
      {error && <FailureNotice thrown={error} tone="warn" />}
      {editable ? <Texts {...{ target, editable, stored, onEnd }} /> : !error && <Loading />}
    </div>
  );
}

function Texts({
  target,
  editable: { path, texts },
  stored,
  onEnd,
}: {
  target: string;
  editable: Editable;
  stored: ReturnType<typeof storedDraft>;
  onEnd(): void;
}) {
  const { writeNow, showSaved } = useWriting();
  const fields = useRef(new Map<string, FollowedText | null>());
  const drafts = useRef<Edits | null>(JSON.parse(stored.get() || "{}"));
  const keep = (edit: TextEdit) => {
    if (!drafts.current) return;
    drafts.current[edit.name] = edit.text === edit.base ? undefined : edit;
    stored.set(Object.values(drafts.current).some(Boolean) ? JSON.stringify(drafts.current) : "");
  };
  const end = () => {
    drafts.current = null;
    stored.set("");
    onEnd();
  };
  const [isDiscarding, setDiscarding] = useState(false);
  const changed = () =>
    [...fields.current.values()]
      .flatMap((field) => field?.edit() ?? [])
      .filter(({ base, text }) => base !== text);
  const save = () => {
    const edits = changed();
    if (edits.length === 0) return end();
    return writeNow(async () => {
      showSaved(await commands.saveTexts(target, edits), "Your changes are saved");
      end();
    });
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the fields inside.
    <div
      className="stack tight"
      data-editing
      onKeyDown={({ key, ctrlKey, metaKey, shiftKey }) =>
        (ctrlKey || metaKey) && !shiftKey && ["s", "Enter"].includes(key) && save()
      }
    >
      {texts.map((current) => (
        <TextOnDisk
          key={current.name}
          ref={(field) => void fields.current.set(current.name, field)}
          draft={drafts.current?.[current.name]}
          isAlone={texts.length === 1}
          onChange={keep}
          {...{ target, path, current }}
        />
      ))}
      <div className="row editing-bar">
        <small className="grow">Your draft is kept on this computer until you save or discard it.</small>
        <Button data-action="discard" onClick={() => (changed().length > 0 ? setDiscarding(true) : end())}>
          Discard changes
        </Button>
        <Button look="main" data-action="save-text" onClick={save}>
          Save
        </Button>
      </div>
      {isDiscarding && (
        <Dialog
          title="Discard your changes?"
          confirm={{ text: "Discard changes", run: end }}
          onCancel={() => setDiscarding(false)}
        >
          <p>What you have typed since you last saved will be lost.</p>
        </Dialog>
      )}
    </div>
  );
}
