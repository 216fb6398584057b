import { useEffect, useSyncExternalStore } from "react";

import type { ExportSubject, RequestKind, SprintShelf } from "../backend";

export type ApprovalsTab = "waiting" | "history" | "audit" | "work" | "people";

export type MemoryTab = "now" | "decisions" | "notes";

export type Route =
  | { screen: "overview" | "board" | "findings" | "plan-draft" | "sync" | "settings" }
  | { screen: "timeline"; about?: string }
  | { screen: "approvals"; tab?: ApprovalsTab; kind?: RequestKind; item?: string }
  | { screen: "memory"; tab?: MemoryTab; path?: string }
  | { screen: "export"; subject?: ExportSubject }
  | { screen: "inbox"; item?: string }
  | { screen: "sprints"; shelf?: SprintShelf }
  | { screen: "sprint"; target: string }
  | { screen: "plans"; from?: string; to?: string }
  | { screen: "artifacts"; path?: string; line?: number; isWorkflow?: true }
  /** `target` is an ID or a path. */
  | { screen: "stage-plan"; target: string; line?: number }
  | { screen: "file"; path: string; line?: number };

interface Place {
  route: Route;
  /** How many steps back there are. */
  depth: number;
}

const HOME: Place = { route: { screen: "overview" }, depth: 0 };
const listeners = new Set<() => void>();
let place: Place = HOME;
let deepest = 0;

function arrive(next: Place): void {
  place = next;
  for (const listener of listeners) listener();
}

window.addEventListener("popstate", (event) => arrive((event.state as Place | null) ?? HOME));

export function navigate(route: Route, how: "push" | "replace" = "push"): void {
  const isNew = how === "push" && JSON.stringify(route) !== JSON.stringify(place.route);
  const next = { route, depth: place.depth + (isNew ? 1 : 0) };
  if (isNew) deepest = next.depth;
  history[isNew ? "pushState" : "replaceState"](next, "");
  arrive(next);
}

/** For when another project is opened: the way back led through the old one. */
export function resetRoute(): void {
  deepest = 0;
  history.pushState(HOME, "");
  arrive(HOME);
}

export function canStep(direction: -1 | 1): boolean {
  return direction < 0 ? place.depth > 0 : place.depth < deepest;
}

export function step(direction: -1 | 1): void {
  if (canStep(direction)) history.go(direction);
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => place.route);
}

/** Names what a screen has chosen by itself, so that it stays chosen when something newer arrives. */
export function usePinned(route: Route | undefined): void {
  const json = JSON.stringify(route);
  useEffect(() => {
    if (json) navigate(JSON.parse(json) as Route, "replace");
  }, [json]);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The screen that shows a file. */
export function routeTo(path: string, line?: number): Route {
  if (path.startsWith("refs/")) return { screen: "findings" };
  if (path.startsWith("artifacts/")) return { screen: "artifacts", path, line };
  // Memory's own screens cannot scroll to a line.
  if (line === undefined && /^(memory\/)?DECISION_LOG\.md$/.test(path))
    return { screen: "memory", tab: "decisions" };
  if (line === undefined && /^(MEMORY|SOUL|memory\/[^/]+)\.md$/.test(path) && !/tools/i.test(path))
    return { screen: "memory", tab: "notes", path };
  if (path.startsWith(".ailang/state/messages/")) return { screen: "inbox", item: path };
  if (/\/sprint_[^/]*\.json$/i.test(path)) return { screen: "sprint", target: path };
  if (/^stage-plan\/(.*\/)?sp[-_ ]?\d+[^/]*\.md$/i.test(path))
    return { screen: "stage-plan", target: path, line };
  return { screen: "file", path, line };
}
