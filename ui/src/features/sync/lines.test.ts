import { expect, test } from "vitest";
import { linesOf } from "./lines";

test("each side of a conflict counts its own lines, and shows where it has none", () => {
  const runs = [
    { text: "a\n\n", mark: null },
    { text: "mine\nmore\n", mark: "removed" as const },
    { text: "theirs\n", mark: "added" as const },
    { text: "b\n", mark: null },
    { text: "extra\n", mark: "added" as const },
  ];
  const side = (own: "removed" | "added") =>
    linesOf(runs, own).map(({ number, text, isClash }) => `${number}${isClash ? "!" : " "}${text}`);
  expect(side("removed")).toEqual(["1 a", "2 ", "3!mine", "4!more", "5 b", "null!"]);
  expect(side("added")).toEqual(["1 a", "2 ", "3!theirs", "4 b", "5!extra"]);
});
