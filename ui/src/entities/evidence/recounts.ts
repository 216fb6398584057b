import { useMemo } from "react";
import { type Recount, useRead } from "../../backend";
import type { Rendering } from "../markdown/context";

const NONE: Recount[] = [];

export function useRecounts(path: string): Recount[] {
  return useRead("recounts", path).data ?? NONE;
}

/** The lines of a file that disagree with a verify block. */
export function useDisputed(path: string): Rendering["disputed"] {
  const recounts = useRecounts(path);
  return useMemo(() => {
    const faults = recounts.filter((one) => (one.path ?? path) === path).flatMap((one) => one.faults);
    const marks = faults.flatMap<[number, "item" | "gap"]>(({ kind, lines }) =>
      // A gap lies between its two lines.
      kind === "total" ? lines.slice(0, 1).map((line) => [line, "gap"]) : lines.map((line) => [line, "item"]),
    );
    return new Map(marks);
  }, [recounts, path]);
}
