import type { Column, ConventionAbout, ItemCard, ItemKey } from "../../backend";
import { STAGE_PASS } from "./conventions";

/** A stage-plan has a page and a close dialog of its own. */
export function isStagePlan(key: ItemKey): boolean {
  return key.startsWith(`${STAGE_PASS}:`);
}

/** A bare number would not be taken for an ID. */
export function shownId({ id }: { id: string }): string {
  return /^\d+$/.test(id) ? `#${id}` : id;
}

/** The ID in a key such as `stage-pass:SP-004`, as it is shown. */
export function idIn(key: ItemKey): string {
  return shownId({ id: key.slice(key.indexOf(":") + 1) });
}

export function isClosed({ column }: { column: Column }): boolean {
  return column === "done" || column === "superseded";
}

/** As people would type it, where that cannot be mistaken for another item. */
export function nameOf({ key, id }: { key: ItemKey; id: string }): string {
  return isStagePlan(key) ? id : key;
}

const COLUMNS = {
  "up-next": "Up next",
  "in-progress": "In progress",
  review: "Ready for review",
  done: "Done",
  other: "Other",
};

export function columnTitle(column: Column, { dropped }: ConventionAbout): string {
  return column === "superseded" ? dropped : COLUMNS[column];
}

/** An ID to put before a text, unless the text begins with it already. */
export function unlessIn(text: string, id: string | null | undefined): string | null {
  return id && !text.toLowerCase().startsWith(id.toLowerCase()) ? id : null;
}

/** Work on it has begun, and no person has accepted it yet. */
export function isBeingJudged({
  column,
  is_unreviewed,
}: Pick<ItemCard, "column" | "is_unreviewed">): boolean {
  return column === "in-progress" || column === "review" || is_unreviewed;
}
