import { useSyncExternalStore } from "react";

const SEEN = "tour-seen";

let step: number | null = null;
const listeners = new Set<() => void>();

/** With null, the tour ends. */
export function goToStep(next: number | null): void {
  step = next;
  localStorage.setItem(SEEN, "yes");
  for (const tell of listeners) tell();
}

export function startTour(): void {
  goToStep(0);
}

export function startTourIfNew(): void {
  if (!localStorage.getItem(SEEN)) startTour();
}

export function useTourStep(): number | null {
  return useSyncExternalStore(subscribe, () => step);
}

function subscribe(tell: () => void): () => void {
  listeners.add(tell);
  return () => listeners.delete(tell);
}
