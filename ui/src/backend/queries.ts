import { QueryClient, queryOptions, useQuery } from "@tanstack/react-query";
import { commands, events } from "./bindings";

type Commands = typeof commands;
type Answer<Name extends keyof Commands> = Awaited<ReturnType<Commands[Name]>>;

export const client = new QueryClient({
  defaultOptions: {
    // An answer holds until the watcher says otherwise, and none needs a network.
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 30_000, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** The query for one command with these arguments. */
export function read<Name extends keyof Commands>(name: Name, ...args: Parameters<Commands[Name]>) {
  const command = commands[name] as (...given: unknown[]) => Promise<Answer<Name>>;
  return queryOptions({ queryKey: [name, ...args] as readonly unknown[], queryFn: () => command(...args) });
}

export function useRead<Name extends keyof Commands>(name: Name, ...args: Parameters<Commands[Name]>) {
  return useQuery(read(name, ...args));
}

export async function followDisk(): Promise<void> {
  window.addEventListener("focus", () => void commands.refresh().then(catchUp, () => {}));
  await events.projectChanged.listen(() => void catchUp());
}

let running: Promise<void> | null = null;
let isBehind = false;

/** Reads again whatever is on screen. Changes that arrive meanwhile cost one more round, not one each. */
export function catchUp(): Promise<void> {
  isBehind = true;
  running ??= (async () => {
    while (isBehind) {
      // A read that is already under way may have seen the old files.
      isBehind = client.isFetching() > 0;
      await client.invalidateQueries({}, { cancelRefetch: false });
    }
    running = null;
  })();
  return running;
}
