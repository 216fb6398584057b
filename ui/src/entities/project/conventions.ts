// What the page may assume about conventions. Another tool's are known only by what they say of themselves.

import type { ConventionAbout, Noun } from "../../backend";
import { type OpenProject, useProject } from "./context";

export const STAGE_PASS = "stage-pass";

export function usesAny(...names: string[]): (project: OpenProject) => boolean {
  return ({ uses }) => uses.some(({ name }) => names.includes(name));
}

export function useUses(name: string): boolean {
  return usesAny(name)(useProject());
}

export function usesAnotherTool({ uses }: OpenProject): boolean {
  return uses.some(({ is_foreign }) => is_foreign);
}

/** Whether to offer a convention's actions. A team with a tool of its own is not asked to take up more. */
export function useOffers(): (name: string) => boolean {
  const project = useProject();
  return (name) => usesAny(name)(project) || !usesAnotherTool(project);
}

/** The conventions in use whose work is shown as cards. */
export function onTheBoard({ uses }: OpenProject): ConventionAbout[] {
  return uses.filter(({ name, is_foreign }) => is_foreign || name === STAGE_PASS);
}

const NEUTRAL = {
  item: { one: "card", many: "cards" },
  group: { one: "group", many: "groups" },
};

/** The project's own word, unless its conventions disagree. */
export function useNoun(kind: keyof typeof NEUTRAL): Noun {
  const [first, ...others] = onTheBoard(useProject()).map((about) => about[kind]);
  return first && others.every(({ one }) => one === first.one) ? first : NEUTRAL[kind];
}

export function useConvention({ convention }: { convention: string }): ConventionAbout {
  const about = useProject().knows.find(({ name }) => name === convention);
  if (!about) throw new Error(`There is no convention called ${convention}.`);
  return about;
}
