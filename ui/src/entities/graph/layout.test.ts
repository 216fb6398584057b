import { expect, test } from "vitest";
import { arrange } from "./layout";

const steps = (inputs) => Object.entries(inputs).map(([path, from]) => ({ path, inputs: from }));

test("branches stand side by side, and their merge below both", () => {
  const [plan, review, tests, release] = arrange(
    steps({ plan: [], review: ["plan"], tests: ["plan"], release: ["review", "tests"] }),
  ).boxes;
  expect([
    plan.top < review.top,
    review.top === tests.top,
    review.left !== tests.left,
    tests.top < release.top,
  ]).toEqual([true, true, true, true]);
});

test("a cycle is drawn with all its edges", () => {
  const { edges } = arrange(steps({ a: ["b"], b: ["a"], constructor: ["constructor"] }));
  expect(edges.map(({ path }) => /^M[\d. L-]+$/.test(path))).toEqual([true, true, true]);
});
