import type { ItemFilter } from "../../backend";

export const EVERYTHING: ItemFilter = { convention: null, group: null, label: null, owner: null, text: "" };
