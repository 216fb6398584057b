// Typing, pasting and deleting where marks are hidden. Each edit is moved or trimmed so that it does
// what the page suggests, and breaks no style, list or table.

import { syntaxTree } from "@codemirror/language";
import {
  type ChangeSpec,
  EditorState,
  StateEffect,
  StateField,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { around, startOfWords, tableRowAt } from "./places";
import {
  isEmphasis,
  isSpace,
  type Letter,
  passageAround,
  type Style,
  spansTouching,
  written,
} from "./styles";

interface Edit {
  from: number;
  to: number;
  insert: string;
  /** It follows `insert`, and the cursor stands before it. */
  after?: string;
}

export const chooseStyles = StateEffect.define<Style[]>();

/** The styles of the next letter, where the cursor's place does not show them. */
export const chosenStyles = StateField.define<Style[] | null>({
  create: () => null,
  update: (old, { effects, docChanged, selection, startState }) =>
    effects.find((effect) => effect.is(chooseStyles))?.value ??
    (docChanged || (selection && !selection.eq(startState.selection)) ? null : old),
});

export function stylesAt(state: EditorState, at: number): Style[] {
  const holding = spansTouching(state, at, at).filter(({ from, to }) => from < at && at < to);
  return state.field(chosenStyles, false) ?? holding;
}

/** Nothing is typed in front of a bullet, and a line that joins another loses its own. */
function besideLineMarks(state: EditorState, edit: Edit): Edit {
  const [first, last] = [state.doc.lineAt(edit.from), state.doc.lineAt(edit.to)];
  const isWords = /^[^\n]+$/.test(edit.insert);
  const isJoining = first.number < last.number && (isWords || edit.from > first.from);
  const from = isWords ? Math.max(edit.from, startOfWords(first)) : edit.from;
  return { ...edit, from, to: Math.max(edit.to, isJoining ? startOfWords(last) : from) };
}

/** Without a blank line, words below a list, a quotation or a table would become part of it. */
function onEmptyLine(state: EditorState, edit: Edit): Edit {
  const { doc } = state;
  const line = doc.lineAt(edit.from);
  if (line.length > 0 || line.number === 1 || edit.to > edit.from || !/^\S/.test(edit.insert)) return edit;
  const above = doc.line(line.number - 1);
  const section = /^<!-- ([A-Z_:]+):END -->/.exec(above.text)?.[1];
  if (section) {
    const lead = ["AC", "DOD"].includes(section) ? "\n- [ ] " : "\n\n";
    return { from: above.from - 1, to: above.from - 1, insert: lead + edit.insert };
  }
  const isBelowBlock = above.length > 0 && around(state, above.to, ["ListItem", "Blockquote", "Table"]);
  if (!isBelowBlock || /^[-|>]/.test(edit.insert)) return edit;
  const after = line.number < doc.lines && doc.line(line.number + 1).length > 0 ? "\n" : "";
  return { ...edit, insert: `\n${edit.insert}`, after };
}

function inCell(state: EditorState, edit: Edit): Edit {
  const row = tableRowAt(state, edit.from);
  if (!row || (edit.from <= row.from && row.to <= edit.to)) return edit;
  const isBar = (at: number) => row.getChildren("TableDelimiter").some(({ from }) => from === at);
  const [start, end] = [row.from + Number(isBar(row.from)), row.to - Number(isBar(row.to - 1))];
  const from = Math.min(Math.max(edit.from, start), end);
  const insert = edit.insert.replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|");
  return { from, to: edit.to > edit.from ? Math.max(edit.to, from) : from, insert };
}

/** An escaped character goes together with its backslash. */
function withWholeEscapes(state: EditorState, edit: Edit): Edit {
  const whole = (at: number) => {
    const node = syntaxTree(state).resolveInner(at);
    return node.name === "Escape" ? node : { from: at, to: at };
  };
  const { from } = whole(edit.from);
  if (edit.to === edit.from) return { ...edit, from, to: from };
  return { ...edit, from, to: whole(edit.to).to };
}

/** The walls of the rows that an edit takes only in part. */
function wallsAround(state: EditorState, { from, to }: Edit): number[] {
  const [first, last] = [tableRowAt(state, from), tableRowAt(state, to)];
  const rows = [first, last].flatMap((row) => (row && (row.from < from || to < row.to) ? row : []));
  const bars = rows.flatMap((row) => row.getChildren("TableDelimiter").map((bar) => bar.from));
  return [...bars, ...rows.flatMap((row) => [row.from - 1, row.to])];
}

function withStyles(state: EditorState, edit: Edit) {
  const reach = state.field(chosenStyles) ? endOfLastWord(state, edit.from) : edit.from;
  const { from, to, letters } = passageAround(state, reach, edit.to);
  const walls = wallsAround(state, edit);
  const before = letters.filter(({ at = 0 }) => at < edit.from);
  const rest = letters.filter(({ at = 0 }) => at >= edit.to || (at >= edit.from && walls.includes(at)));
  const replaced = letters.find(({ at = 0 }) => at >= edit.from && at < edit.to);
  // The same style beside the cursor is continued, also across the spaces that were just typed.
  const lastWord = before.map(isSpace).lastIndexOf(false);
  const near = [before[lastWord], rest[0]].flatMap((letter) => letter?.styles ?? []);
  const styles = (replaced?.styles ?? stylesAt(state, edit.from)).map(
    (style) => near.find(({ open, close }) => open === style.open && close === style.close) ?? style,
  );
  const continued = styles.filter((style) => isEmphasis(style) && before[lastWord]?.styles.includes(style));
  for (const space of before.slice(lastWord + 1))
    space.styles = [...new Set([...space.styles, ...continued])];

  // A style ends with its line.
  const [, lead = "", words = "", lines = ""] = /^(\n(?=\S$))?([^\n]*)(.*)$/s.exec(edit.insert) ?? [];
  const lettered = (text: string, styles: Style[] = []) =>
    text.split("").map((text): Letter => ({ text, styles }));
  const upToCursor = [...before, ...lettered(lead), ...lettered(words, styles), ...lettered(lines)];
  const { text, ends } = written([...upToCursor, ...lettered(edit.after ?? ""), ...rest]);
  return {
    change: trimmed(state, { from, to, insert: text }),
    from,
    cursor: ends[upToCursor.length - 1] ?? 0,
    styles: lines ? [] : styles.filter(isEmphasis),
  };
}

function endOfLastWord(state: EditorState, at: number): number {
  const { from } = state.doc.lineAt(at);
  return from + state.sliceDoc(from, at).trimEnd().length;
}

/** Without what stays the same at either end. */
function trimmed(state: EditorState, { from, to, insert }: Edit): Edit {
  const old = state.sliceDoc(from, to);
  const most = Math.min(old.length, insert.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === insert[start]) start += 1;
  while (start + end < most && old.at(-1 - end) === insert.at(-1 - end)) end += 1;
  return { from: from + start, to: to - end, insert: insert.slice(start, insert.length - end) };
}

function mended(change: Transaction): Transaction | TransactionSpec {
  const userEvent = ["input.type", "input.paste", "input", "delete"].find((name) => change.isUserEvent(name));
  // An input method owns the text until it has finished.
  if (!userEvent || change.isUserEvent("input.type.compose") || change.isUserEvent("input.format"))
    return change;
  const state = change.startState;
  const others: ChangeSpec[] = [];
  let own: Edit | undefined;
  change.changes.iterChanges((from, to, _, end, text) => {
    const edit = { from, to, insert: text.toString() };
    if (end === change.newSelection.main.head) own = edit;
    else others.push(edit);
  });
  if (!own || around(state, own.from, ["FencedCode", "CodeBlock"])) return change;
  const steps = [withWholeEscapes, inCell, besideLineMarks, onEmptyLine];
  const edit = steps.reduce((edit, step) => step(state, edit), own);
  const result = withStyles(state, edit);
  const changes = state.changes([result.change, ...others]);
  const anchor = state.changes(others).mapPos(result.from) + result.cursor;
  const effects = result.styles.length > 0 || state.field(chosenStyles) ? chooseStyles.of(result.styles) : [];
  const isAsTyped = changes.apply(state.doc).eq(change.newDoc) && result.styles.length === 0;
  if (isAsTyped && !state.field(chosenStyles)) return change;
  return { changes, selection: { anchor }, effects, userEvent, scrollIntoView: true };
}

export const typing = [chosenStyles, EditorState.transactionFilter.of(mended)];
