import type { Mark, Run } from "../../backend";

export interface Line {
  /** In the file as it would be with this side's choice. Null stands where only the other side has lines. */
  number: number | null;
  text: string;
  isClash: boolean;
}

/** One side of a conflict, whose own lines of each clash have the mark `own`. */
export function linesOf(runs: Pick<Run, "text" | "mark">[], own: Mark): Line[] {
  let number = 0;
  return runs.flatMap(({ text, mark }, index): Line[] => {
    if (mark !== null && mark !== own) {
      const hasOwn = runs[index - 1]?.mark === own || runs[index + 1]?.mark === own;
      return hasOwn ? [] : [{ number: null, text: "", isClash: true }];
    }
    const lines = text.replace(/\n$/, "").split("\n");
    return lines.map((line) => ({ number: ++number, text: line, isClash: mark === own }));
  });
}
