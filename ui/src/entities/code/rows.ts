import type { CodeLine, ReviewThread } from "../../backend";

/** The places of the lines in each row: one, or side by side the old and the new, either of which may be absent. */
export function rowsOf(lines: Pick<CodeLine, "kind">[], isSideBySide: boolean): (number | undefined)[][] {
  if (!isSideBySide) return lines.map((_, at) => [at]);
  const rows: (number | undefined)[][] = [];
  let unpaired = 0;
  for (const [at, { kind }] of lines.entries()) {
    const waiting = kind === "added" && rows[unpaired];
    if (waiting) waiting[1] = at;
    else if (kind === "remark") rows.push([at]);
    else rows.push([kind === "added" ? undefined : at, kind === "removed" ? undefined : at]);
    if (kind !== "removed") unpaired = waiting ? unpaired + 1 : rows.length;
  }
  return rows;
}

/** The place of the line that a comment is about: of those that still read the same, the nearest. */
export function placeOf(
  { quote, line }: Pick<ReviewThread, "quote" | "line">,
  lines: CodeLine[],
): number | undefined {
  const distance = ({ old, new: now }: CodeLine) => Math.abs((now ?? old ?? 0) - (line ?? 0));
  const alike = [...lines.entries()].filter(
    ([, own]) => own.kind !== "remark" && textOf(own).slice(0, 500) === quote,
  );
  return alike.sort(([, one], [, other]) => distance(one) - distance(other))[0]?.[0];
}

export function textOf({ runs }: CodeLine): string {
  return runs.map(({ text }) => text).join("");
}
