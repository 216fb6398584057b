import type { ItemFilter } from "../../backend";
import { oneOf, type Search, text } from "../../components/routing/url";

export const GROUPINGS = ["group", "label", "owner"] as const;
export const VIEWS = ["list", "order"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** An empty group, label or owner stands for the cards that have none. */
export interface BoardSearch {
  text?: string;
  convention?: string;
  group?: string;
  label?: string;
  owner?: string;
  lanes?: Grouping;
  view?: (typeof VIEWS)[number];
  /** The one that a phone shows. */
  column?: string;
}

export function boardSearch(search: Search): BoardSearch {
  const given = (value: unknown) => (typeof value === "string" ? value : undefined);
  return {
    text: text(search.text),
    convention: text(search.convention),
    group: given(search.group),
    label: given(search.label),
    owner: given(search.owner),
    lanes: oneOf(GROUPINGS, search.lanes),
    view: oneOf(VIEWS, search.view),
    column: text(search.column),
  };
}

export function filterOf({ text = "", convention, group, label, owner }: BoardSearch): ItemFilter {
  return {
    text,
    convention: convention ?? null,
    group: group ?? null,
    label: label ?? null,
    owner: owner ?? null,
  };
}
