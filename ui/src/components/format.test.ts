import { expect, test } from "vitest";
import { count, day, numberProblem, wholeNumber } from "./format";

test("a day is named as people would name it", () => {
  const names = ["2026-03-01", "2026-02-28", "2026-02-27", "2027-01-12"].map((date) =>
    day(date, "2026-03-01"),
  );
  expect(names).toEqual(["today", "yesterday", "27 February", "12 January 2027"]);
});

test("counts have their plural and their commas", () => {
  expect([count(1, "pass", "passes"), count(1800, "row")]).toEqual(["1 pass", "1,800 rows"]);
});

test("a typed count is whole, and never negative or too large", () => {
  expect(["12.5", "1,200", "0", "-3", "", "many", "1e12"].map(wholeNumber)).toEqual([
    13,
    1200,
    0,
    null,
    null,
    null,
    null,
  ]);
});

test("what is no amount is pointed out, and not dropped", () => {
  expect(["", "0", "12.5", "1,200"].filter(numberProblem)).toEqual([]);
  const others = ["-3", "many", "1,5", "1e12", "99999999999"];
  expect(others.filter(numberProblem)).toEqual(others);
});
