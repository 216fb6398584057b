// What the toolbar and the keys do to the Markdown.

import { syntaxTree } from "@codemirror/language";
import { EditorSelection, type EditorState, type StateCommand } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";

const LINE_MARKS = /^(\s*)(#{1,6} |> |[-*+] \[[ xX]\] (?:#\d+ )?|[-*+] |\d+[.)] )?/;
const STYLED = ["StrongEmphasis", "Emphasis", "Strikethrough", "InlineCode", "Link"];

function around(state: EditorState, at: number, names: string[]): SyntaxNode | undefined {
  for (const side of [1, -1] as const) {
    for (let node: SyntaxNode | null = syntaxTree(state).resolveInner(at, side); node; node = node.parent)
      if (names.includes(node.name)) return node;
  }
  return undefined;
}

/** The changes that take away a span's marks, and keep its words. */
function unmarking(node: SyntaxNode) {
  const { name, from, to, firstChild, lastChild } = node;
  const close = name === "Link" ? node.getChildren("LinkMark")[1] : lastChild;
  return [
    { from, to: firstChild?.to ?? from },
    { from: close?.from ?? to, to },
  ];
}

/** Styles the selection, or else the word at the cursor. If it has that style, it loses it. */
export function toggleStyle(name: string, mark: string): StateCommand {
  return ({ state, dispatch }) => {
    const { main } = state.selection;
    const styled = around(state, main.from, [name]);
    const { from, to } = main.empty ? (state.wordAt(main.head) ?? main) : main;
    // Markdown has no style that spans a line's own mark, or that begins or ends with a space.
    const wrapped = linesOf(state, from, to).flatMap((line) => {
      const start = Math.max(from, line.from + (LINE_MARKS.exec(line.text)?.[0].length ?? 0));
      const words = /^(\s*)(.*?)\s*$/.exec(state.sliceDoc(start, Math.max(start, Math.min(to, line.to))));
      const first = start + (words?.[1]?.length ?? 0);
      return words?.[2] ? [first, first + words[2].length].map((at) => ({ from: at, insert: mark })) : [];
    });
    const sample = {
      changes: { from, insert: `${mark}text${mark}` },
      selection: EditorSelection.single(from + mark.length, from + mark.length + 4),
    };
    dispatch(
      state.update(
        styled ? { changes: unmarking(styled) } : wrapped.length > 0 ? { changes: wrapped } : sample,
        { userEvent: "input" },
      ),
    );
    return true;
  };
}

/** Gives each selected line this mark in place of its own, or takes it from all that have it. */
export function toggleLines(mark: string): StateCommand {
  return ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const lines = linesOf(state, from, to).filter(({ text }, _, all) => text.trim() || all.length === 1);
    const kind = (own = "") =>
      own
        .replace(/#\d+ $/, "")
        .replace(/\d+[.)]/, "1.")
        .replace(/^[*+]/, "-")
        .replace(/[xX]/, " ");
    const marks = lines.map((line) => ({ line, found: LINE_MARKS.exec(line.text) ?? [] }));
    const hasIt = marks.every(({ found }) => kind(found[2]) === mark);
    const changes = state.changes(
      marks.map(({ line, found: [all = "", indent = ""] }, at) => ({
        from: line.from + indent.length,
        to: line.from + all.length,
        insert: hasIt ? "" : mark.replace("1.", `${at + 1}.`),
      })),
    );
    dispatch(state.update({ changes, selection: state.selection.map(changes, 1), userEvent: "input" }));
    return true;
  };
}

export function insertLink(address: string): StateCommand {
  return ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const link = around(state, from, ["Link"])?.getChild("URL");
    const target = address.trim().replace(/[ ()<>]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
    const changes = link
      ? { from: link.from, to: link.to, insert: target }
      : { from, to, insert: `[${state.sliceDoc(from, to) || address.trim()}](${target})` };
    dispatch(state.update({ changes, userEvent: "input" }));
    return true;
  };
}

/** As a paragraph of its own, below the line with the cursor. */
export function insertBlock(markdown: string): StateCommand {
  return ({ state, dispatch }) => {
    const line = state.doc.lineAt(state.selection.main.to);
    const insert = `${line.length > 0 ? "\n\n" : "\n"}${markdown}\n`;
    const selection = { anchor: line.to + insert.length };
    dispatch(
      state.update({
        changes: { from: line.to, insert },
        selection,
        scrollIntoView: true,
        userEvent: "input",
      }),
    );
    return true;
  };
}

/** Enter in a table adds a row below. */
export const addRow: StateCommand = ({ state, dispatch }) => {
  const row = around(state, state.selection.main.head, ["TableRow", "TableHeader"]);
  if (!row) return false;
  const line = state.doc.lineAt(row.name === "TableHeader" ? row.to + 1 : row.to);
  const columns = Math.max(1, row.getChildren("TableDelimiter").length - 1);
  const changes = { from: line.to, insert: `\n|${"  |".repeat(columns)}` };
  dispatch(state.update({ changes, selection: { anchor: line.to + 3 }, scrollIntoView: true }));
  return true;
};

/** Tab in a table. Beyond its last cell, Tab leaves the editor as usual. */
export const nextCell: StateCommand = ({ state, dispatch }) => {
  const { head } = state.selection.main;
  const row = around(state, head, ["TableRow", "TableHeader"]);
  const below = row?.name === "TableHeader" ? row.nextSibling?.nextSibling : row?.nextSibling;
  const bars = [row, below].flatMap((one) => one?.getChildren("TableDelimiter").slice(0, -1) ?? []);
  const bar = bars.find(({ from }) => from >= head);
  if (bar)
    dispatch(
      state.update({ selection: { anchor: Math.min(bar.to + 1, state.doc.length) }, scrollIntoView: true }),
    );
  return bar !== undefined;
};

/** Marks cannot be seen, so deleting beside one deletes the letter beyond it, and never half a style or a cell's wall. */
export function deleteBesideMark(direction: -1 | 1): StateCommand {
  return ({ state, dispatch }) => {
    const { head, empty } = state.selection.main;
    const next = syntaxTree(state).resolveInner(head, direction);
    const span = next.parent;
    if (!empty || !span) return false;
    if (next.name === "TableDelimiter") {
      const line = state.doc.lineAt(head);
      if (/^[\s|]+$/.test(line.text))
        dispatch(state.update({ changes: { from: line.from - 1, to: line.to } }));
      return true;
    }
    if (!next.name.endsWith("Mark") || !STYLED.includes(span.name)) return false;
    const [open, close] = unmarking(span);
    if (!open || !close) return false;
    const isEntering = head === (direction < 0 ? span.to : span.from);
    if (isEntering && [...state.sliceDoc(open.to, close.from)].length <= 1) {
      dispatch(state.update({ changes: { from: span.from, to: span.to }, userEvent: "delete" }));
      return true;
    }
    const beyond = direction < 0 ? (isEntering ? close.from : span.from) : isEntering ? open.to : span.to;
    dispatch(state.update({ selection: { anchor: beyond } }));
    // The usual binding now deletes from there.
    return false;
  };
}

function linesOf({ doc }: EditorState, from: number, to: number) {
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(to).number];
  return Array.from({ length: last - first + 1 }, (_, at) => doc.line(first + at));
}
