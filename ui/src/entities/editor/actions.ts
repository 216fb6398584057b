// What the toolbar and the keys do to the Markdown.

import { syntaxTree } from "@codemirror/language";
import type { StateCommand } from "@codemirror/state";
import { around, LINE_MARKS, linesOf, startOfWords, tableRowAt } from "./places";
import { isSpace, type Letter, passageAround, spansTouching, written } from "./styles";
import { chooseStyles, stylesAt } from "./typing";

/** It tells `typing` that a change is already as it should be. */
const userEvent = "input.format";

/** Styles the selection, the word around the cursor, or else what is typed next. What has that style loses it. */
export function toggleStyle(name: string, mark: string): StateCommand {
  const own = { name, open: mark, close: mark };
  return ({ state, dispatch }) => {
    const { main } = state.selection;
    const word = state.wordAt(main.head);
    const isInWord = main.empty && word && word.from < main.head && main.head < word.to;
    const range = isInWord ? word : main;
    if (range.empty) {
      const styles = stylesAt(state, main.head);
      const others = styles.filter((style) => style.name !== name);
      dispatch(
        state.update({ effects: chooseStyles.of(others.length < styles.length ? others : [...others, own]) }),
      );
      return true;
    }
    const { from, to, letters } = passageAround(state, range.from, range.to);
    const isWords = ({ at = 0, text }: Letter) =>
      text !== "\n" &&
      at >= startOfWords(state.doc.lineAt(at)) &&
      syntaxTree(state).resolveInner(at, 1).name !== "TableDelimiter";
    const selected = letters.filter(({ at = 0 }) => at >= range.from && at < range.to);
    const styleOf = ({ styles }: Letter) => styles.find((style) => style.name === name);
    const words = selected.filter(isWords);
    const hasIt = words.every((letter) => isSpace(letter) || styleOf(letter));
    const joined = new Set(words.map(styleOf));
    for (const letter of letters) {
      const isJoined = !hasIt && styleOf(letter) && joined.has(styleOf(letter));
      if (!isJoined && !words.includes(letter)) continue;
      letter.styles = [...letter.styles.filter((style) => style.name !== name), ...(hasIt ? [] : [own])];
    }
    const { text, ends } = written(letters);
    const moved = (place: number, side: 0 | 1) => {
      const index = letters.filter(({ at = 0 }) => at < place).length - side;
      return from + (ends[index] ?? text.length + 1 - side) - 1 + side;
    };
    const selection = { anchor: moved(main.from, main.empty ? 1 : 0), head: moved(main.to, 1) };
    dispatch(state.update({ changes: { from, to, insert: text }, selection, userEvent }));
    return true;
  };
}

/** Gives each selected line this mark in place of its own, or takes it from all that have it. */
export function toggleLines(mark: string): StateCommand {
  return ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const lines = linesOf(state, from, to).filter(
      ({ text, to }, _, all) => (text.trim() || all.length === 1) && !(text && around(state, to, ["Table"])),
    );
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
    dispatch(state.update({ changes, selection: state.selection.map(changes, 1), userEvent }));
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
    dispatch(state.update({ changes, userEvent }));
    return true;
  };
}

/** As a paragraph of its own, below the line with the cursor. */
export function insertBlock(markdown: string): StateCommand {
  return ({ state, dispatch }) => {
    const { to } = state.selection.main;
    const line = state.doc.lineAt(around(state, to, ["Table"])?.to ?? to);
    const insert = `${line.length > 0 ? "\n\n" : "\n"}${markdown}\n`;
    const selection = { anchor: line.to + insert.length };
    dispatch(
      state.update({
        changes: { from: line.to, insert },
        selection,
        scrollIntoView: true,
        userEvent,
      }),
    );
    return true;
  };
}

/** Enter in a table adds a row below. In an empty last row, it leaves the table. */
export const addRow: StateCommand = ({ state, dispatch }) => {
  const row = tableRowAt(state, state.selection.main.head);
  if (!row) return false;
  const line = state.doc.lineAt(row.name === "TableHeader" ? row.to + 1 : row.to);
  if (row.name === "TableRow" && !row.nextSibling && /^[\s|]+$/.test(line.text)) {
    const changes = { from: line.from, to: line.to, insert: "\n" };
    dispatch(state.update({ changes, selection: { anchor: line.from + 1 }, scrollIntoView: true }));
    return true;
  }
  const columns = Math.max(1, row.getChildren("TableDelimiter").length - 1);
  const changes = { from: line.to, insert: `\n|${"  |".repeat(columns)}` };
  dispatch(state.update({ changes, selection: { anchor: line.to + 3 }, scrollIntoView: true }));
  return true;
};

/** Tab in a table. Beyond its last cell, Tab leaves the editor as usual. */
export const nextCell: StateCommand = ({ state, dispatch }) => {
  const { head } = state.selection.main;
  const row = tableRowAt(state, head);
  const below = row?.name === "TableHeader" ? row.nextSibling?.nextSibling : row?.nextSibling;
  const bars = [row, below].flatMap((one) => one?.getChildren("TableDelimiter").slice(0, -1) ?? []);
  const bar = bars.find(({ from }) => from >= head);
  if (bar)
    dispatch(
      state.update({ selection: { anchor: Math.min(bar.to + 1, state.doc.length) }, scrollIntoView: true }),
    );
  return bar !== undefined;
};

/** Tab puts an entry of a list under the one above, and Shift+Tab takes it out again. */
export function nestItem(direction: -1 | 1): StateCommand {
  return ({ state, dispatch }) => {
    const item = around(state, state.selection.main.head, ["ListItem"]);
    const other = direction > 0 ? item?.prevSibling : item?.parent?.parent;
    const [mark, othersMark] = [item, other].map((one) => one?.getChild("ListMark"));
    if (!item || other?.name !== "ListItem" || !mark || !othersMark) return false;
    const width = othersMark.to - othersMark.from + 1;
    const indents = linesOf(state, item.from, item.to).map(({ from, text }) =>
      direction > 0
        ? { from, insert: text && " ".repeat(width) }
        : { from, to: from + Math.min(width, text.length - text.trimStart().length) },
    );
    // Only a list that starts at 1 can begin in the middle of an entry.
    const isFirst = direction > 0 && mark.to - mark.from > 1 && !other.getChild("OrderedList");
    const number = isFirst ? [{ from: mark.from, to: mark.to - 1, insert: "1" }] : [];
    dispatch(state.update({ changes: [...indents, ...number], userEvent }));
    return true;
  };
}

/** Marks cannot be seen, so deleting beside one deletes the letter beyond it, and never a cell's wall. */
export function deleteBesideMark(direction: -1 | 1): StateCommand {
  return ({ state, dispatch }) => {
    const { head, empty } = state.selection.main;
    if (!empty) return false;
    const line = state.doc.lineAt(head);
    const marks = spansTouching(state, line.from, line.to).flatMap(({ from, to, open, close }) => [
      [from, from + open.length],
      [to - close.length, to],
    ]);
    const [near, far] = direction > 0 ? [0, 1] : [1, 0];
    const beyond = (at: number): number => {
      const next = marks.find((ends) => ends[near] === at)?.[far];
      return next === undefined ? at : beyond(next);
    };
    const anchor = beyond(head);
    if (syntaxTree(state).resolveInner(anchor, direction).name === "TableDelimiter") {
      if (/^[\s|]+$/.test(line.text))
        dispatch(state.update({ changes: { from: line.from - 1, to: line.to } }));
      return true;
    }
    if (anchor !== head) dispatch(state.update({ selection: { anchor } }));
    // The usual binding now deletes from there.
    return false;
  };
}
