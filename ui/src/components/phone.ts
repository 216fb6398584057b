import { useSyncExternalStore } from "react";

/** The style sheets use the same width. The desktop's window is never this narrow. */
const narrow = matchMedia("(max-width: 700px)");

export function useIsPhone(): boolean {
  return useSyncExternalStore(onChange, () => narrow.matches);
}

function onChange(notify: () => void): () => void {
  narrow.addEventListener("change", notify);
  return () => narrow.removeEventListener("change", notify);
}
