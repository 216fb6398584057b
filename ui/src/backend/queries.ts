import { type Query, QueryClient, queryOptions, useQuery } from "@tanstack/react-query";
import { commands, type Topic, topicsRead } from "./bindings";
import { may } from "./caller";
import { listen } from "./events";

type Commands = typeof commands;
type Reading = keyof typeof topicsRead;
type Answer<Name extends Reading> = Awaited<ReturnType<Commands[Name]>>;

export const client = new QueryClient({
  defaultOptions: {
    // An answer holds until one of its topics changes, and none needs a network.
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 30_000, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** The query for one command with these arguments. */
export function read<Name extends Reading>(name: Name, ...args: Parameters<Commands[Name]>) {
  const command = commands[name] as (...given: unknown[]) => Promise<Answer<Name>>;
  return queryOptions({ queryKey: [name, ...args] as readonly unknown[], queryFn: () => command(...args) });
}

/** What the caller may not read is not asked for, and stays pending. */
export function useRead<Name extends Reading>(name: Name, ...args: Parameters<Commands[Name]>) {
  return useQuery({ ...read(name, ...args), enabled: may(name) });
}

export async function followDisk(): Promise<void> {
  if (may("refresh")) window.addEventListener("focus", () => void commands.refresh().then(catchUp, () => {}));
  await listen("changed", (topics) => void readAgain(topics));
}

/** Reads again whatever is on screen. */
export function catchUp(): Promise<void> {
  return readAgain(["everything"]);
}

type Change = Topic | "everything";

const waiting = new Set<Change>();
let running: Promise<void> | null = null;

/** Repeats the queries that these changes bear on. Changes that arrive meanwhile cost one more round, not one each. */
export function readAgain(changes: readonly Change[]): Promise<void> {
  for (const change of changes) waiting.add(change);
  if (waiting.size > 0) running ??= workOffChanges();
  return running ?? Promise.resolve();
}

async function workOffChanges(): Promise<void> {
  while (waiting.size > 0) {
    const round = new Set(waiting);
    const filter = { predicate: (query: Query) => isTouched(query, round) };
    // A read that is already under way may have seen the old files, so these changes then get another round.
    if (client.isFetching(filter) === 0) waiting.clear();
    await client.invalidateQueries(filter, { cancelRefetch: false });
  }
  running = null;
}

function isTouched({ queryKey: [name] }: Query, changes: ReadonlySet<Change>): boolean {
  const byName: Partial<Record<string, readonly Topic[]>> = topicsRead;
  const topics = byName[String(name)];
  // A query with a key of its own may read anything.
  return changes.has("everything") || !topics || topics.some((topic) => changes.has(topic));
}
