import { type Noun, useRead } from "../../backend";
import { useProject } from "../../entities/project/context";
import { useNoun, usesAnotherTool } from "../../entities/project/conventions";
import { withId } from "../../entities/project/items";

/** One way to narrow the board. */
export interface Facet {
  noun: Noun;
  choices: { key: string; title: string }[];
  /** How many more there are, with less open work. */
  leftOut?: number;
}

export type Facets = Record<"convention" | "group" | "label" | "owner", Facet>;

export function useFacets(): Facets {
  const {
    conventions = [],
    groups = [],
    labels = [],
    owners = [],
    labels_left_out,
  } = useRead("itemFacets").data ?? {};
  const label = usesAnotherTool(useProject()) ? "label" : "scope";
  const named = (one: string, names: string[]) => ({
    noun: { one, many: `${one}s` },
    choices: names.map((key) => ({ key, title: key || `No ${one}` })),
  });
  // Two conventions may each have a group with the same key.
  const titles = new Map(groups.map(({ key, code, title }) => [key, withId(code, title)]));
  return {
    convention: {
      noun: { one: "convention", many: "conventions" },
      choices: conventions.map(({ name, title }) => ({ key: name, title })),
    },
    group: { noun: useNoun("group"), choices: [...titles].map(([key, title]) => ({ key, title })) },
    label: { ...named(label, labels), leftOut: labels_left_out },
    owner: named("owner", owners),
  };
}
