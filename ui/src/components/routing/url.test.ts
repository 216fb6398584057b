import { createMemoryHistory, createRootRoute, createRoute, createRouter } from "@tanstack/react-router";
import { expect, test } from "vitest";
import { positiveInteger, restOfPath, searchFormat, text } from "./url";

const root = createRootRoute();
const things = createRoute({
  getParentRoute: () => root,
  path: "things/$",
  params: restOfPath,
  validateSearch: ({ item }) => ({ item: text(item) }),
});
const router = createRouter({
  routeTree: root.addChildren([things]),
  history: createMemoryHistory(),
  ...searchFormat,
});

/** Writes `value` into the path and the query, lets a browser normalise the URL, and reads both back. */
function roundTrip(value) {
  const { href } = router.buildLocation({
    to: "/things/$",
    params: { _splat: value },
    search: { item: value },
  });
  const { pathname, search } = new URL(href, "http://localhost");
  const { location } = createMemoryHistory({ initialEntries: [pathname + search] });
  const match = router.matchRoutes(router.parseLocation(location)).at(-1);
  return [match.params._splat, match.search.item];
}

const PIECES = [
  ..."/ // % %25 %2F %2e %zz # ? & = + . .. ~ $ {$a} \\ : ; ' \" < 007 1e3 null true é 日本語 🙂 a.json".split(
    " ",
  ),
  " ",
  "\n",
];

test("any text comes back from a URL to the letter", () => {
  const pairs = PIECES.flatMap((first) => PIECES.map((second) => first + second));
  const inPaths = PIECES.map((piece) => `a/${piece}/b`);
  for (const value of [...PIECES, ...pairs, ...inPaths]) expect(roundTrip(value)).toEqual([value, value]);
});

test("an ordinary ID or path stays readable", () => {
  const link = { to: "/things/$", params: { _splat: "SP-003" }, search: { item: "plans/PLAN-v1.md" } };
  expect(router.buildLocation(link).href).toBe("/things/SP-003?item=plans/PLAN-v1.md");
});

test("only a whole number above zero is a line", () => {
  const values = ["12", 12, "0", "-1", "1.5", "x", "", undefined];
  expect(values.map(positiveInteger).filter((line) => line !== undefined)).toEqual([12, 12]);
});
