import type { SpecEntry } from "../../backend";
import { unlessIn } from "../../entities/project/items";

/** Its title, after its item's ID if it has one. */
export function specName({ item, title }: SpecEntry): string {
  return item && unlessIn(title, item.id) ? `${item.id} · ${title}` : title;
}
