import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { type Attachable, read } from "../../backend";
import { Button, Checkbox, IconButton, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { useProject } from "../../entities/project/context";
import { usesAnotherTool } from "../../entities/project/conventions";

interface Props {
  chosen: Attachable[];
  onChange(chosen: Attachable[]): void;
}

export function Attachments({ chosen, onChange }: Props) {
  const [isChoosing, setChoosing] = useState(false);
  const noun = usesAnotherTool(useProject()) ? "document" : "artifact";
  return (
    <div className="field">
      <strong>Attachments</strong>
      {chosen.map((file) => (
        <div className="row attachment" key={file.path}>
          <span className="grow truncate" title={file.path}>
            {file.title}
          </span>
          <IconButton
            icon={X}
            label={`Remove ${file.title}`}
            onClick={() => onChange(without(chosen, file))}
          />
        </div>
      ))}
      <Button data-action="attach" onClick={() => setChoosing(true)}>
        Attach {noun}s…
      </Button>
      {isChoosing && (
        <Chooser noun={noun} chosen={chosen} onChange={onChange} onEnd={() => setChoosing(false)} />
      )}
    </div>
  );
}

function Chooser({ noun, chosen, onChange, onEnd }: Props & { noun: string; onEnd(): void }) {
  const [words, setWords] = useState("");
  const found = useQuery({ ...read("attachable", words), placeholderData: keepPreviousData }).data;
  return (
    <Dialog title={`Attach ${noun}s`} isOnlyToRead onCancel={onEnd}>
      <TextField label={`Find ${noun}s`} name="words" autoFocus value={words} onChange={setWords} />
      <div className="stack tight">
        {found?.map((file) => (
          <Checkbox
            key={file.path}
            data-path={file.path}
            checked={chosen.some(({ path }) => path === file.path)}
            onChange={({ target }) => onChange(target.checked ? [...chosen, file] : without(chosen, file))}
          >
            {file.title}
          </Checkbox>
        ))}
        {found?.length === 0 && <p className="soft">No {noun} matches those words.</p>}
      </div>
      <small>
        The newest come first. Type some words to find others. Files that git ignores are never offered.
      </small>
    </Dialog>
  );
}

function without(files: Attachable[], { path }: Attachable): Attachable[] {
  return files.filter((file) => file.path !== path);
}
