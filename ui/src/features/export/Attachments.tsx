import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { read } from "../../backend";
import { Button, IconButton, TextField, Tick } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { toggled } from "../../components/lists";

interface Props {
  paths: string[];
  onChange(paths: string[]): void;
}

export function Attachments({ paths, onChange }: Props) {
  const [isChoosing, setChoosing] = useState(false);
  const toggle = (path: string) => onChange(toggled(paths, path));
  return (
    <div className="field">
      <strong>Attachments</strong>
      {paths.map((path) => (
        <div className="row" key={path}>
          <span className="grow truncate" title={path}>
            {path.replace(/^artifacts\//, "")}
          </span>
          <IconButton icon={X} label={`Remove ${path}`} onClick={() => toggle(path)} />
        </div>
      ))}
      <Button data-action="attach" onClick={() => setChoosing(true)}>
        Attach artifacts…
      </Button>
      {isChoosing && <Chooser paths={paths} toggle={toggle} onEnd={() => setChoosing(false)} />}
    </div>
  );
}

function Chooser({ paths, toggle, onEnd }: { paths: string[]; toggle(path: string): void; onEnd(): void }) {
  const [words, setWords] = useState("");
  const found = useQuery({ ...read("attachable", words), placeholderData: keepPreviousData }).data;
  return (
    <Dialog title="Attach artifacts" isOnlyToRead onCancel={onEnd}>
      <TextField label="Find an artifact" name="words" autoFocus value={words} onChange={setWords} />
      <div className="stack tight">
        {found?.map(({ path, title }) => (
          <Tick key={path} data-path={path} checked={paths.includes(path)} onChange={() => toggle(path)}>
            {title}
          </Tick>
        ))}
        {found?.length === 0 && <p className="soft">There is no such artifact.</p>}
      </div>
      <small>The newest come first; filter to find others. What git ignores is never offered.</small>
    </Dialog>
  );
}
