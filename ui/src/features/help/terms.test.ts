import { expect, test } from "vitest";
import { termIn } from "../../components/Explained";
import { TERMS } from "./terms";

test("each term has a meaning in whole sentences", () => {
  expect(TERMS.length).toBeGreaterThan(30);
  expect(TERMS.filter(({ word, meaning }) => !/^[\w -]+$/.test(word) || !meaning.endsWith("."))).toEqual([]);
});

test.each([
  ["Stage-plans closed", "Stage-plan"],
  ["Progress by stage", "Stage"],
  ["Branches", "Branch"],
  ["Planned", undefined],
  ["Transactions", undefined],
])("%s explains %s", (label, word) => expect(termIn(label, TERMS)?.term.word).toBe(word));
