import { type Column, type ConventionAbout, type ItemCard, type ItemKey, may } from "../../backend";
import { capitalised } from "../../components/format";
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

/** A status in the file's own words where the column does not tell it, and otherwise the column's name. */
export function statusOf(
  { column, status, is_blocked }: Pick<ItemCard, "column" | "status" | "is_blocked">,
  about: ConventionAbout,
): string {
  const saysMore = column === "other" || is_blocked || status === "partial";
  return status && saysMore ? capitalised(status) : columnTitle(column, about);
}

/** An ID or a name to show beside a text, unless the text begins with it or is the same words. */
export function unlessIn(text: string, id: string | null | undefined): string | null {
  if (!id) return null;
  const slug = (words: string) => words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const begins =
    text.toLowerCase().startsWith(id.toLowerCase()) && !/^[\p{L}\p{N}-]/u.test(text.slice(id.length));
  return begins || slug(text) === slug(id) ? null : id;
}

/** An item's ID, unless its title says the same. */
export function idBeside(item: { id: string; title: string }): string | null {
  return unlessIn(item.title, shownId(item));
}

/** Such as "SP-004 Sort the shelf". */
export function withId(id: string | null | undefined, title: string): string {
  return [unlessIn(title, id), title].filter(Boolean).join(" ");
}

/** Work on it has begun, and no person has accepted it yet. */
export function isBeingJudged({
  column,
  is_unreviewed,
}: Pick<ItemCard, "column" | "is_unreviewed">): boolean {
  return column === "in-progress" || column === "review" || is_unreviewed;
}

/** A closed stage-plan is part of the record, while other tools let any task be corrected. */
export function isEditable(card: Pick<ItemCard, "key" | "column" | "fault">): boolean {
  return may("editItem") && !card.fault && !(isStagePlan(card.key) && isClosed(card));
}
