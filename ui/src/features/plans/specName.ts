import type { SpecEntry } from "../../backend";

/** Its title, after its item's ID if it has one. */
export function specName({ item, title }: SpecEntry): string {
  return item && !title.startsWith(item.id) ? `${item.id} · ${title}` : title;
}
