import { createBrowserHistory } from "@tanstack/react-router";
import { type Dispatch, type SetStateAction, useEffect, useState, useSyncExternalStore } from "react";

const STORAGE_KEY = "history-range";

/** The entries that Back and Forward may reach. The browser does not tell, and a reload must not forget them. */
const range: { first: number; last: number } = {
  first: 0,
  last: 0,
  // An entry without state is new, and the router counts from 0 again.
  ...(window.history.state && JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}")),
};

export const history = createBrowserHistory();

/** For each entry, what its screen has kept, by name. */
const kept: Record<string, unknown>[] = [];

history.subscribe(({ action }) => {
  if (action.type === "PUSH") {
    range.last = position();
    kept.length = position();
  }
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(range));
});

/** Goes to a screen, and leaves no way back. */
export function restartHistory(screen = "/"): void {
  range.first = position() + 1;
  history.push(screen);
  history.flush();
}

export function step(direction: -1 | 1): void {
  if (canStep(direction)) history.go(direction);
}

export function useCanStep(direction: -1 | 1): boolean {
  return useSyncExternalStore(history.subscribe, () => canStep(direction));
}

/** State that Back and Forward bring back, such as a filter that changes too often for the URL. */
export function useVisitState<T>(name: string, initial: T): [T, Dispatch<SetStateAction<T>>] {
  const at = useSyncExternalStore(history.subscribe, position);
  const [value, setValue] = useState(() => (kept[at]?.[name] as T | undefined) ?? initial);
  useEffect(() => {
    kept[at] = { ...kept[at], [name]: value };
  }, [at, name, value]);
  return [value, setValue];
}

function canStep(direction: -1 | 1): boolean {
  return direction < 0 ? position() > range.first : position() < range.last;
}

function position(): number {
  return history.location.state.__TSR_index;
}
