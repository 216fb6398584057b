// What a place in the text belongs to.

import { syntaxTree } from "@codemirror/language";
import type { EditorState, Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";

export const LINE_MARKS = /^(\s*)(#{1,6} |> |[-*+] \[[ xX]\] (?:#\d+ )?|[-*+] |\d+[.)] )?/;

export function around(state: EditorState, at: number, names: string[]): SyntaxNode | undefined {
  for (const side of [1, -1] as const) {
    for (let node: SyntaxNode | null = syntaxTree(state).resolveInner(at, side); node; node = node.parent)
      if (names.includes(node.name)) return node;
  }
  return undefined;
}

export function tableRowAt(state: EditorState, at: number): SyntaxNode | undefined {
  return around(state, at, ["TableRow", "TableHeader"]);
}

/** Behind the line's bullet, number or other mark. */
export function startOfWords({ from, text }: Line): number {
  const [all = "", , mark] = LINE_MARKS.exec(text) ?? [];
  return from + (mark ? all.length : 0);
}

export function linesOf({ doc }: EditorState, from: number, to: number): Line[] {
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(to).number];
  return Array.from({ length: last - first + 1 }, (_, at) => doc.line(first + at));
}
