import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { diff } from "@codemirror/merge";
import { Compartment, Prec, type StateCommand, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useQuery } from "@tanstack/react-query";
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from "react";
import { commands, read } from "../../backend";
import { Segmented } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { addressOf, copiedPictures } from "../../components/pictures";
import { showFailure } from "../../components/Toast";
import { Blocks } from "../markdown/Blocks";
import { RenderingContext } from "../markdown/context";
import { addRow, deleteBesideMark, insertBlock, nestItem, nextCell } from "./actions";
import { formatting } from "./formatting";
import { BOLD, ITALIC, Toolbar } from "./Toolbar";

export interface EditorHandle {
  text(): string;
  /** Takes in somebody else's changes. The cursor stays, and Undo leaves them alone. */
  become(text: string): void;
}

export interface EditorProps {
  label: string;
  /** Of the file, from which its pictures and links are found. */
  path: string;
  initial: string;
  autoFocus?: boolean;
  /** It is called after a pause, since copying a long text at each key would make typing slow. */
  onChange(text: string): void;
  ref?: Ref<EditorHandle>;
}

const MODES = [
  { value: "write", text: "Write" },
  { value: "preview", text: "Preview" },
  { value: "markdown", text: "Markdown" },
] as const;

const KEYS_FOR_HIDDEN_MARKS = Prec.highest(
  keymap.of([
    { key: "Mod-b", run: BOLD },
    { key: "Mod-i", run: ITALIC },
    { key: "Enter", run: addRow },
    { key: "Tab", run: nextCell },
    { key: "Tab", run: nestItem(1), shift: nestItem(-1) },
    { key: "Backspace", run: deleteBesideMark(-1) },
    { key: "Delete", run: deleteBesideMark(1) },
  ]),
);

const looks = new Compartment();

export default function MarkdownEditor({ label, path, initial, autoFocus, onChange, ref }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [mode, setMode] = useState<(typeof MODES)[number]["value"]>("write");
  const text = () => view.current?.state.doc.toString() ?? initial;
  const run = (command: StateCommand) => {
    if (view.current) command(view.current);
    view.current?.focus();
  };
  const addPicture = (file: Blob) =>
    addressOf(file)
      .then(commands.keepPicture)
      .then((target) => run(insertBlock(`![Picture](${target})`)), showFailure);
  const takePictures = ({ clipboardData: data }: ClipboardEvent) => {
    const files = [...(data?.files ?? [])].filter(({ type }) => type.startsWith("image/"));
    if (files.length === 0 && data?.getData("text/plain")) return false;
    // WebKitGTK gives a copied picture only through the newer interface.
    (files.length > 0 ? Promise.resolve(files) : copiedPictures()).then(
      (all) => all.forEach(addPicture),
      showFailure,
    );
    return true;
  };
  const looksIn = (shown: typeof mode) =>
    shown === "markdown" ? [] : [formatting(path), KEYS_FOR_HIDDEN_MARKS];

  const tell = useEffectEvent(onChange);
  const mount = useEffectEvent(() => {
    let timer: number | undefined;
    const flush = () => {
      if (timer !== undefined) tell(own.state.doc.toString());
      clearTimeout(timer);
      timer = undefined;
    };
    const own: EditorView = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial,
      extensions: [
        history(),
        markdown({ base: markdownLanguage, completeHTMLTags: false }),
        keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
        looks.of(looksIn("write")),
        EditorView.lineWrapping,
        EditorView.perLineTextDirection.of(true),
        EditorView.cspNonce.of(document.getElementById("style-nonce")?.nonce ?? ""),
        EditorView.contentAttributes.of({ "aria-label": label, spellcheck: "true" }),
        EditorView.domEventHandlers({
          paste: takePictures,
          blur: flush,
        }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (!docChanged) return;
          clearTimeout(timer);
          timer = window.setTimeout(flush, 300);
        }),
      ],
    });
    view.current = own;
    if (autoFocus) own.focus();
    return () => {
      flush();
      own.destroy();
    };
  });
  useEffect(() => mount(), []);
  useImperativeHandle(ref, () => ({
    text,
    become(next) {
      const changes = diff(text(), next, { timeout: 200 }).map(({ fromA, toA, fromB, toB }) => ({
        from: fromA,
        to: toA,
        insert: next.slice(fromB, toB),
      }));
      view.current?.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
    },
  }));

  return (
    <div className="editor" data-mode={mode}>
      <div className="row wrap editor-tools">
        {mode === "write" && <Toolbar run={run} addPicture={addPicture} />}
        <Segmented
          label={`${label}: show as`}
          options={[...MODES]}
          value={mode}
          onChange={(next) => {
            setMode(next);
            view.current?.dispatch({ effects: looks.reconfigure(looksIn(next)) });
          }}
        />
      </div>
      <div ref={parent} hidden={mode === "preview"} />
      {mode === "preview" && <Preview path={path} text={text()} />}
    </div>
  );
}

function Preview({ path, text }: { path: string; text: string }) {
  return (
    <article className="prose editor-preview">
      <RenderingContext value={{}}>
        <Loaded query={useQuery({ ...read("previewText", path, text), gcTime: 0 })}>
          {(blocks) => <Blocks blocks={blocks} />}
        </Loaded>
      </RenderingContext>
    </article>
  );
}
