// Shows Markdown as what it means. The text itself is never changed by this, so what is not edited
// keeps its bytes.

import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
  type WidgetType,
} from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { capitalised } from "../../components/format";
import { showToast } from "../../components/Toast";
import { hiddenLines } from "./hiddenLines";
import { typing } from "./typing";
import { Glyph, Picture, TickBox } from "./widgets";

const STYLES: Partial<Record<string, string>> = {
  StrongEmphasis: "strong",
  Emphasis: "em",
  Strikethrough: "s",
  InlineCode: "code",
};
const ENTITIES: Partial<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"' };

/** `path` is the file's, from which its pictures are found. */
export function formatting(path: string): Extension {
  const plugin = ViewPlugin.define(
    (view) => ({
      looks: new Looks(view, path),
      update({ view, docChanged, viewportChanged, startState, state }: ViewUpdate) {
        if (docChanged || viewportChanged || syntaxTree(startState) !== syntaxTree(state))
          this.looks = new Looks(view, path);
      },
    }),
    { decorations: ({ looks }) => looks.all },
  );
  const part = (name: "replaced" | "cells") => (view: EditorView) =>
    view.plugin(plugin)?.looks[name] ?? Decoration.none;
  return [
    plugin,
    hiddenLines(explainRefusal),
    typing,
    EditorView.atomicRanges.of(part("replaced")),
    EditorView.outerDecorations.of(part("cells")),
  ];
}

function explainRefusal(): void {
  showToast({
    tone: "warn",
    title: "This selection covers more than one part of the text",
    details: ["Change one section or table at a time, so that each keeps its form."],
  });
}

/** The decorations of the lines in view. */
class Looks {
  readonly all: DecorationSet;
  readonly replaced: DecorationSet;
  readonly cells: DecorationSet;
  private readonly state: EditorState;
  private readonly found: Record<"styles" | "replaced" | "cells", Range<Decoration>[]> = {
    styles: [],
    replaced: [],
    cells: [],
  };

  constructor(
    private readonly view: EditorView,
    private readonly path: string,
  ) {
    this.state = view.state;
    syntaxTree(view.state).iterate({ ...view.viewport, enter: ({ node }) => this.visit(node) });
    const { styles, replaced, cells } = this.found;
    this.all = Decoration.set([...styles, ...replaced], true);
    this.replaced = Decoration.set(replaced, true);
    this.cells = Decoration.set(cells, true);
  }

  /** False where nothing inside the node is to be looked at. */
  private visit(node: SyntaxNode): boolean {
    const { name, from, to, parent } = node;
    const level = /Heading(\d)$/.exec(name)?.[1];
    const tagName = STYLES[name];
    if (level) this.styleLines(node, `editor-heading editor-h${level}`);
    if (tagName) this.found.styles.push(Decoration.mark({ tagName }).range(from, to));
    switch (name) {
      case "HeaderMark":
      case "QuoteMark":
        this.replace(from, this.afterSpace(to));
        break;
      case "EmphasisMark":
      case "StrikethroughMark":
        this.replace(from, to);
        break;
      case "CodeMark":
        if (parent?.name === "InlineCode") this.replace(from, to);
        else this.styleLines(node, "editor-aside");
        break;
      case "Escape":
        this.replace(from, from + 1);
        break;
      case "Entity":
        this.entity(node);
        break;
      case "Blockquote":
        this.styleLines(node, "editor-quote");
        break;
      case "FencedCode":
      case "CodeBlock":
        this.styleLines(node, "editor-code");
        break;
      case "CommentBlock":
      case "HTMLBlock":
      case "HorizontalRule":
        this.styleLines(node, "editor-aside");
        break;
      case "ListMark":
        this.listMark(node);
        break;
      case "TableHeader":
      case "TableRow":
        this.tableRow(node);
        break;
      case "Link":
      case "Image":
        return this.link(node);
    }
    return true;
  }

  private listMark({ from, to }: SyntaxNode): void {
    const rest = this.state.sliceDoc(to, this.state.doc.lineAt(to).to);
    // Backlog.md numbers its criteria, and Baton keeps those numbers right.
    const box = /^ \[([ xX])\] (#\d+ )?/.exec(rest);
    if (box) this.replace(from, to + box[0].length, new TickBox(box[1] !== " "));
    else if (to - from === 1 && rest.startsWith(" "))
      this.replace(from, to + 1, new Glyph("•", "editor-bullet"));
  }

  private link(node: SyntaxNode): boolean {
    const [open, close] = node.getChildren("LinkMark");
    const address = node.getChild("URL");
    const alert = /^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]$/i.exec(
      this.state.sliceDoc(node.from, node.to),
    )?.[1];
    if (alert)
      this.replace(node.from, node.to, new Glyph(capitalised(alert.toLowerCase()), "editor-heading"));
    if (!open || !close || !address) return true;
    const target = this.state.sliceDoc(address.from, address.to);
    if (node.name === "Image" && !target.includes(":")) {
      const path = URL.parse(target, `file:///${encodeURI(this.path)}`)?.pathname.slice(1) ?? "";
      const description = this.state.sliceDoc(open.to, close.from);
      this.replace(node.from, node.to, new Picture(path.replaceAll("%20", " "), description));
      return false;
    }
    if (open.to === close.from) return true;
    const look = Decoration.mark({ class: "editor-link", attributes: { title: target } });
    this.found.styles.push(look.range(open.to, close.from));
    this.replace(node.from, open.to);
    this.replace(close.from, node.to);
    return true;
  }

  private tableRow(row: SyntaxNode): void {
    const bars = row.getChildren("TableDelimiter");
    const edges = [{ to: row.from }, ...bars].map(({ to }, at) => [to, bars[at]?.from ?? row.to] as const);
    const cells = edges.filter(([from, to]) => from < to);
    const cell = Decoration.mark({
      class: "editor-cell",
      attributes: { style: `width: ${99.5 / cells.length}%` },
    });
    this.found.cells.push(...cells.map(([from, to]) => cell.range(from, to)));
    for (const { from, to } of bars) this.replace(from, to);
    this.styleLines(row, row.name === "TableHeader" ? "editor-row editor-head" : "editor-row");
  }

  private entity({ from, to }: SyntaxNode): void {
    const name = this.state.sliceDoc(from + 1, to - 1);
    const text = /^#\d{1,5}$/.test(name) ? String.fromCodePoint(Number(name.slice(1))) : ENTITIES[name];
    if (text) this.replace(from, to, new Glyph(text));
  }

  private afterSpace(at: number): number {
    return this.state.sliceDoc(at, at + 1) === " " ? at + 1 : at;
  }

  /** The editor lets a plugin replace nothing that spans lines. */
  private replace(from: number, to: number, widget?: WidgetType): void {
    if (to <= this.state.doc.lineAt(from).to)
      this.found.replaced.push(Decoration.replace({ widget }).range(from, to));
  }

  private styleLines({ from, to }: SyntaxNode, className: string): void {
    const { viewport } = this.view;
    for (let at = Math.max(from, viewport.from); at <= Math.min(to, viewport.to); ) {
      const line = this.state.doc.lineAt(at);
      this.found.styles.push(Decoration.line({ class: className }).range(line.from));
      at = line.to + 1;
    }
  }
}
