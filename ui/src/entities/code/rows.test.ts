import { expect, test } from "vitest";
import { joined } from "./highlight";
import { rowsOf } from "./rows";

test("side by side, each added line stands beside a removed one while there are any", () => {
  const kinds = [
    "remark",
    "same",
    "removed",
    "removed",
    "added",
    "same",
    "removed",
    "added",
    "added",
  ] as const;
  expect(
    rowsOf(
      kinds.map((kind) => ({ kind })),
      true,
    ),
  ).toEqual([[0], [1, 1], [2, 4], [3, undefined], [5, 5], [6, 7], [undefined, 8]]);
});

test("tokens and changed words are both kept where they overlap", () => {
  const runs = [
    { text: "let x", mark: null },
    { text: "y = 1", mark: "added" as const },
  ];
  const tokens = [{ text: "let", token: "keyword" }, { text: " xy = " }, { text: "1", token: "number" }];
  expect(joined(runs, tokens).map(({ text, token, mark }) => `${text}|${token}|${mark}`)).toEqual([
    "let|keyword|null",
    " x|undefined|null",
    "y = |undefined|added",
    "1|number|added",
  ]);
});
