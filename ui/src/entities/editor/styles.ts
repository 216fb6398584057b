// Bold, italics, code and links as properties of letters. Their marks cannot be seen, so an edit is
// made on the letters, and the marks are then put where Markdown needs them.

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";

export interface Style {
  name: string;
  open: string;
  close: string;
}

export interface Span extends Style {
  from: number;
  to: number;
}

export interface Letter {
  text: string;
  styles: Style[];
  /** Its place in the document. A new one has none. */
  at?: number;
}

/** Some letters, and the stretch of the document that holds them with all their marks. */
export interface Passage {
  from: number;
  to: number;
  letters: Letter[];
}

/** Markdown lets none of these begin or end with a space. */
const EMPHASES = ["StrongEmphasis", "Emphasis", "Strikethrough"];

export const isEmphasis = ({ name }: Style) => EMPHASES.includes(name);
export const isSpace = ({ text }: Letter) => /\s/.test(text);

function spanOf(state: EditorState, node: SyntaxNode): Span | undefined {
  const { name, from, to, firstChild: open } = node;
  const isLink = name === "Link" && node.getChild("URL") !== null;
  if (!isLink && name !== "InlineCode" && !EMPHASES.includes(name)) return undefined;
  const close = isLink ? node.getChildren("LinkMark")[1] : node.lastChild;
  if (!open || !close || open.to >= close.from) return undefined;
  return { name, from, to, open: state.sliceDoc(from, open.to), close: state.sliceDoc(close.from, to) };
}

/** The outer ones come first. */
export function spansTouching(state: EditorState, from: number, to: number): Span[] {
  const spans: Span[] = [];
  const enter = ({ node }: { node: SyntaxNode }) => void spans.push(...[spanOf(state, node) ?? []].flat());
  syntaxTree(state).iterate({ from, to, enter });
  return spans;
}

export function passageAround(state: EditorState, start: number, end: number): Passage {
  const touched = spansTouching(state, start, end);
  const from = touched.reduce((least, span) => Math.min(least, span.from), start);
  const to = touched.reduce((most, span) => Math.max(most, span.to), end);
  const letters = state
    .sliceDoc(from, to)
    .split("")
    .map((text, index): Letter & { isMark?: true } => ({ text, styles: [], at: from + index }));
  for (const span of spansTouching(state, from, to).filter((one) => one.from >= from && one.to <= to)) {
    letters.slice(span.from - from, span.to - from).forEach((letter, index, all) => {
      if (index < span.open.length || index >= all.length - span.close.length) letter.isMark = true;
      else letter.styles.push(span);
    });
  }
  return { from, to, letters: letters.filter(({ isMark }) => !isMark) };
}

/** The Markdown, and the place in it where each letter ends. */
export function written(letters: Letter[]): { text: string; ends: number[] } {
  const open: Style[] = [];
  const ends: number[] = [];
  let text = "";
  let spaces: Letter[] = [];
  const closeAllBut = (isKept: (style: Style) => boolean) => {
    const first = open.findIndex((style) => !isKept(style));
    for (const style of first < 0 ? [] : open.splice(first).reverse()) text += style.close;
    for (const space of spaces) {
      text += space.text;
      ends.push(text.length);
    }
    spaces = [];
  };
  for (const [at, letter] of letters.entries()) {
    if (isSpace(letter) && letter.styles.every(isEmphasis)) {
      spaces.push(letter);
      continue;
    }
    closeAllBut((style) => [letter, ...spaces].every(({ styles }) => styles.includes(style)));
    const reach = (style: Style) => {
      let end = at;
      while (letters[end]?.styles.includes(style)) end += 1;
      // No mark counts inside code.
      return style.name === "InlineCode" ? 0 : end;
    };
    const opening = letter.styles.filter((style) => !open.includes(style));
    for (const style of opening.sort((one, other) => reach(other) - reach(one))) {
      open.push(style);
      text += style.open;
    }
    text += letter.text;
    ends.push(text.length);
  }
  closeAllBut(() => false);
  return { text, ends };
}
