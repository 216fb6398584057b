import { expect, test } from "vitest";
import { chart } from "./chart";

const progress = (closed: [string, number][], expected = 3) => ({
  start: "2026-05-01",
  closed,
  undated: 0,
  expected,
});

test("the line steps up at each close and stops today", () => {
  const closed = progress([
    ["2026-05-03", 1],
    ["2026-05-05", 2],
  ]);
  expect(chart(closed, "2026-05-11", "2026-05-07")).toEqual({
    start: "2026-05-01",
    end: "2026-05-11",
    top: 4,
    steps: "M0 100H20V75H40V50H60",
    today: 60,
    pace: "M0 100L100 25",
  });
});

test("past the deadline the axis runs on to today", () => {
  expect(chart(progress([["2026-05-03", 2]], 2), "2026-05-06", "2026-05-11")).toMatchObject({
    end: "2026-05-11",
    pace: "M0 100L50 0",
  });
});

test("a project of one day, or with no close, draws nothing wrong", () => {
  expect(chart(progress([["2026-05-01", 1]], 1), null, "2026-05-01")).toMatchObject({
    steps: "M0 100H0V50H0",
    pace: null,
  });
  expect(chart(progress([]), null, "2026-05-01")).toBeNull();
});
