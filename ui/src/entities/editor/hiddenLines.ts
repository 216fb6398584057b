// Lines that only a tool needs: its markers, and the rule under a table's head.

import {
  EditorState,
  type Extension,
  type Range,
  StateField,
  type Text,
  type Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

const MARKER = /^<!-- [A-Z_:]+:(BEGIN|END) -->\s*$/;
const TABLE_RULE = /^\s*\|(\s*:?-+:?\s*\|)+\s*$/;

const isHidden = (text: string) => MARKER.test(text) || TABLE_RULE.test(text);

/** Between two markers that touch, there is no line to put the cursor on. */
class EmptySection extends WidgetType {
  constructor(readonly isList: boolean) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "text-button",
      textContent: this.isList ? "Add the first point" : "Add text here",
    });
    button.onclick = () => {
      const from = view.state.doc.lineAt(view.posAtDOM(button)).to;
      const insert = this.isList ? "\n- [ ] " : "\n";
      view.dispatch({ changes: { from, insert }, selection: { anchor: from + insert.length } });
      view.focus();
    };
    return button;
  }
}

function find(doc: Text): DecorationSet {
  const found: Range<Decoration>[] = [];
  let [from, previous] = [0, ""];
  for (const text of doc.iterLines()) {
    const to = from + text.length;
    if (MARKER.test(previous) && text === previous.replace(":BEGIN", ":END") && text !== previous) {
      const widget = new EmptySection(/ (AC|DOD):/.test(text));
      found.push(Decoration.replace({ block: true, widget }).range(found.pop()?.from ?? from, to));
    } else if (isHidden(text)) found.push(Decoration.replace({ block: true }).range(from, to));
    [from, previous] = [to + 1, text];
  }
  return Decoration.set(found);
}

const lines = StateField.define<DecorationSet>({
  create: ({ doc }) => find(doc),
  update: (old, { docChanged, newDoc }) => (docChanged ? find(newDoc) : old),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});

/** A table's rule goes only with a selection that covers it, and a marker never. */
function damages({ startState, changes, newDoc }: Transaction): boolean {
  let isDamaged = false;
  const { main } = startState.selection;
  changes.iterChangedRanges((start, end) =>
    startState.field(lines).between(start - 1, end + 1, (from, to) => {
      const isRule = TABLE_RULE.test(startState.sliceDoc(from, to));
      const isSelected = isRule && main.from <= from && to <= main.to && start <= from && to <= end;
      const [first, last] = [changes.mapPos(from, 1), changes.mapPos(to, -1)];
      const stays =
        first < last &&
        newDoc.sliceString(newDoc.lineAt(first).from, newDoc.lineAt(last).to) ===
          startState.sliceDoc(from, to);
      isDamaged ||= !isSelected && !stays;
    }),
  );
  return isDamaged;
}

/** `onRefusal` is called when a selection cannot be replaced. */
export function hiddenLines(onRefusal: () => void): Extension {
  const filter = (change: Transaction) => {
    if (!(change.isUserEvent("input") || change.isUserEvent("delete")) || !damages(change)) return change;
    if (!change.startState.selection.main.empty) onRefusal();
    return [];
  };
  return [lines, EditorState.transactionFilter.of(filter)];
}
