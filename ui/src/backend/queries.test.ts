import { QueryObserver } from "@tanstack/react-query";
import { afterEach, expect, test } from "vitest";
import { catchUp, client, readAgain } from "./queries";

afterEach(() => client.clear());

/** Puts queries on screen, and returns a function that gives the names read since it was last called. */
function show(...names: string[]): () => string[] {
  const asked: string[] = [];
  for (const name of names) {
    const options = { queryKey: [name], queryFn: async () => asked.push(name), initialData: 0 };
    new QueryObserver(client, options).subscribe(() => {});
  }
  return () => asked.splice(0);
}

test("a change repeats only the queries that read its topics", async () => {
  const asked = show("overview", "preferences", "syncStatus", "cloneFolder", "a key of its own");
  await readAgain(["project"]);
  expect(asked()).toEqual(["overview", "a key of its own"]);
  await readAgain(["git", "project"]);
  expect(asked()).toEqual(["overview", "syncStatus", "a key of its own"]);
  await readAgain(["sync"]);
  expect(asked()).toEqual(["syncStatus", "a key of its own"]);
  await catchUp();
  expect(asked()).toEqual(["overview", "preferences", "syncStatus", "cloneFolder", "a key of its own"]);
});

test("changes that arrive during a round share the next one", async () => {
  const asked = show("overview", "preferences");
  await Promise.all([readAgain(["project"]), readAgain(["settings"]), readAgain(["settings"])]);
  expect(asked()).toEqual(["overview", "preferences"]);
});

test("a read that began before the change is repeated after it", async () => {
  const asked = show("overview");
  void client.refetchQueries();
  await readAgain(["project"]);
  expect(asked()).toEqual(["overview", "overview"]);
});
