import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from "react";
import { commands, type EditableText, type Stretch, type TextEdit } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { Notice } from "../../components/surfaces";
import { ClashDialog } from "./ClashDialog";
import { LazyEditor } from "./LazyEditor";
import type { EditorHandle } from "./MarkdownEditor";

export interface FollowedText {
  edit(): TextEdit;
}

interface Props {
  target: string;
  path: string;
  /** As it is on the disk now. */
  current: EditableText;
  draft?: TextEdit;
  isAlone: boolean;
  onChange(edit: TextEdit): void;
  ref: Ref<FollowedText>;
}

/** One text in an editor. What somebody else changes meanwhile is merged into it, or shown as a clash. */
export function TextOnDisk({ target, path, current, draft, isAlone, onChange, ref }: Props) {
  const { name, label } = current;
  const editor = useRef<EditorHandle>(null);
  const state = useRef(draft ?? { name, base: current.text, text: current.text });
  const [, setLine] = useState(state.current.text);
  const [clash, setClash] = useState<{ stretches: Stretch[]; base: string } | null>(null);
  const [wasMerged, setMerged] = useState(false);
  const edit = () => ({ ...state.current, text: editor.current?.text() ?? state.current.text });
  const change = (part: Partial<TextEdit>) => {
    state.current = { ...state.current, ...part };
    setLine(state.current.text);
    onChange(state.current);
  };
  const become = (base: string, text: string) => {
    editor.current?.become(text);
    change({ base, text });
  };
  useImperativeHandle(ref, () => ({ edit }));

  const [hasClash, setHasClash] = useState(false);
  const follow = async (base: string): Promise<Stretch[] | undefined> => {
    const mine = edit();
    const stretches = await commands.mergeText(target, mine);
    if (edit().text !== mine.text || state.current.base !== mine.base) return follow(base);
    const clashes = stretches.some(({ theirs }) => theirs !== null);
    setHasClash(clashes);
    setMerged(!clashes);
    if (clashes) return stretches;
    become(base, stretches.map(({ text }) => text).join(""));
    return undefined;
  };
  // If this fails, the page says why, and saving would merge in any case.
  const onDiskChange = useEffectEvent(
    (text: string) => text !== state.current.base && follow(text).catch(() => {}),
  );
  useEffect(() => void onDiskChange(current.text), [current.text]);
  const compare = async () => {
    const stretches = await follow(current.text);
    if (stretches) setClash({ stretches, base: current.text });
  };

  return (
    <div className="stack tight" data-text={name}>
      {hasClash && (
        <Notice
          tone="warn"
          title="Somebody else has changed lines that you are editing"
          action={
            <Button data-action="show-clash" onClick={compare}>
              Compare both versions…
            </Button>
          }
        >
          <p>Both versions are safe. Choose what to keep before you save.</p>
        </Notice>
      )}
      {current.is_one_line ? (
        <TextField
          label={label}
          name={name}
          value={state.current.text}
          onChange={(text) => change({ text })}
        />
      ) : (
        <>
          {!isAlone && <strong>{label}</strong>}
          <LazyEditor
            ref={editor}
            label={label}
            path={path}
            initial={state.current.text}
            autoFocus={isAlone}
            onChange={(text) => change({ text })}
          />
        </>
      )}
      <small role="status">
        {wasMerged && "Somebody else changed this text meanwhile. Their changes are now in your draft."}
      </small>
      {clash && (
        <ClashDialog
          stretches={clash.stretches}
          onCancel={() => setClash(null)}
          onSettle={(text) => {
            become(clash.base, text);
            setClash(null);
            setHasClash(false);
          }}
        />
      )}
    </div>
  );
}
