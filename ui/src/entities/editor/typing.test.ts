import { deleteCharBackward, deleteCharForward } from "@codemirror/commands";
import { insertNewlineContinueMarkup, markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { addRow, deleteBesideMark, nestItem, toggleLines, toggleStyle } from "./actions";
import { hiddenLines } from "./hiddenLines";
import { typing } from "./typing";

const KEYS = {
  "⏎": [addRow, insertNewlineContinueMarkup],
  "⌫": [deleteBesideMark(-1), deleteCharBackward],
  "⌦": [deleteBesideMark(1), deleteCharForward],
  "⇥": [nestItem(1)],
  "⇤": [nestItem(-1)],
  "Ⓑ": [toggleStyle("StrongEmphasis", "**")],
  "Ⓘ": [toggleStyle("Emphasis", "*")],
  "Ⓗ": [toggleLines("## ")],
};

/** ‸ is the cursor, and ‹…› a selection. A key that is in an array is pasted. */
function after(start, keys) {
  const anchor = start.search(/[‸‹]/);
  const editor = {
    state: EditorState.create({
      doc: start.replace(/[‸‹›]/g, ""),
      selection: { anchor, head: start.includes("›") ? start.indexOf("›") - 1 : anchor },
      extensions: [markdown({ base: markdownLanguage }), hiddenLines(() => {}), typing],
    }),
    dispatch(change) {
      editor.state = change.state;
    },
  };
  for (const key of keys) {
    if (KEYS[key]) KEYS[key].some((command) => command(editor));
    else
      editor.dispatch(editor.state.update(editor.state.replaceSelection(key), { userEvent: "input.type" }));
  }
  return editor.state.doc.toString();
}

const HEAD = "| A | B |\n|---|---|\n";
const SECTION = (name, text) => `<!-- ${name}:BEGIN -->\n${text}\n<!-- ${name}:END -->\n`;

test.each([
  ["* second **bold‸**", "⏎new", "* second **bold**\n* new"],
  ["* **bo‸ld**", "⏎", "* **bo**\n* **ld**"],
  ["**very high‸**", "⌫⌫⌫⌫", "**very** "],
  ["**very high**‸", "⌫⌫⌫⌫low", "**very low**"],
  ["a **b**‸ c", "⌫", "a  c"],
  ["a ***b c***‸", "⌫⌫", "a ***b***"],
  ["**very ‹high** an›d", "X", "**very X**d"],
  ["a‹b **c›d** e", "⌫", "a**d** e"],
  ["see [the ‹site](https://a.example) no›w", "⌫", "see [the ](https://a.example)w"],
  ["x ‸", "ⒷbigⒷ rest", "x **big** rest"],
  ["x ‸", "Ⓑbig one Ⓑrest", "x **big one** rest"],
  ["x ‸", "ⒷaⒾbⒾc", "x **a*b*c**"],
  ["‹Price is **ver›y high**", "Ⓑ", "**Price is very high**"],
  ["**one ‹two› three**", "Ⓑ", "**one** two **three**"],
  ["a wo‸rd", "Ⓑ", "a **word**"],
  ["‹- one\n- two›", "Ⓘ", "- *one*\n- *two*"],
  ["__old‸__ `a  b` _c_", "er", "__older__ `a  b` _c_"],
  ["‸", "a **b** c", "a **b** c"],
])("styles stay whole: %j with %j", (start, keys, end) => expect(after(start, keys)).toBe(end));

test.each([
  ["‸* third", "Z", "* Zthird"],
  ["- [ ] open‸\n- [x] done", "⌦", "- [ ] opendone"],
  ["- a\n- b‸", "⏎⏎para", "- a\n- b\n\npara"],
  ["1) alpha\n2) beta‸", "⇥", "1) alpha\n   1) beta"],
  ["- a\n  - b‸\n    - c", "⇤", "- a\n- b\n  - c"],
  ["```\n‸- a\n```", "Z", "```\nZ- a\n```"],
])("lists stay whole: %j with %j", (start, keys, end) => expect(after(start, keys)).toBe(end));

test.each([
  [`${HEAD}| ‸ | 2 |`, "a|b", `${HEAD}| a\\|b | 2 |`],
  [`${HEAD}| ‸ | 2 |`, ["one\ntwo"], `${HEAD}| one two | 2 |`],
  [`${HEAD}| a\\|‸ | 2 |`, "⌫", `${HEAD}| a | 2 |`],
  [`${HEAD}| a‹b | c›d |`, "⌫", `${HEAD}| a|d |`],
  [`${HEAD}| 1 | 2 |‸`, "x", `${HEAD}| 1 | 2 x|`],
  [`${HEAD}| 1‸ | 2 |`, "Ⓗ", `${HEAD}| 1 | 2 |`],
  [`${HEAD}| 1 | 2 |\n‸`, "note", `${HEAD}| 1 | 2 |\n\nnote`],
  [`${HEAD}| 1 | 2‸ |`, "⏎⏎note", `${HEAD}| 1 | 2 |\n\nnote`],
  [`a\n\n‹${HEAD}| 1 | 2 |›`, "⌫", "a\n\n"],
])("tables stay whole: %j with %j", (start, keys, end) => expect(after(start, keys)).toBe(end));

test.each([
  [`${SECTION("SECTION:NOTES", "Old")}‸`, "New", SECTION("SECTION:NOTES", "Old\n\nNew")],
  [`${SECTION("AC", "- [ ] #1 Old")}‸`, "New", SECTION("AC", "- [ ] #1 Old\n- [ ] New")],
  [`‹a\n${SECTION("AC", "- [ ] #1 Old")}›`, "x", `a\n${SECTION("AC", "- [ ] #1 Old")}`],
])("another tool's markers stay: %j with %j", (start, keys, end) => expect(after(start, keys)).toBe(end));
