import { linkOptions } from "@tanstack/react-router";
import type { ItemKey } from "../../backend";

/** Leads to whichever screen shows this kind of file. Of a file that holds many items, `item` names one. */
export function linkToFile(path: string, line?: number, item?: ItemKey | null) {
  return linkOptions({ to: "/files/$", params: { _splat: path }, search: { line, item: item ?? undefined } });
}

/** Leads to the file as a plain document, even if a screen has its own view of it. */
export function linkToDocument(path: string, line?: number) {
  return linkOptions({ to: "/documents/$", params: { _splat: path }, search: { line } });
}

/** Leads to an item's code. */
export function linkToChanges(key: ItemKey) {
  return linkOptions({ to: "/changes/$", params: { _splat: key } });
}

export function linkToRun(key: ItemKey) {
  return linkOptions({ to: "/runs/$", params: { _splat: key } });
}

/** Leads to an item's page, at one of its documents or else the main one. */
export function linkToItem(key: ItemKey, document?: string, line?: number) {
  return linkOptions({ to: "/items/$", params: { _splat: key }, search: { document, line } });
}
