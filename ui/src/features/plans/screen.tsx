import { createRoute, useNavigate } from "@tanstack/react-router";
import { GitCompareArrows } from "lucide-react";
import { oneOf, type Search, text } from "../../components/routing/url";
import { type DocumentSearch, documentSearch } from "../../entities/documents/search";
import { useProject } from "../../entities/project/context";
import { STAGE_PASS, useOffers, usesAny } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { PlanDraft } from "./PlanDraft";
import { Plans, type PlansSearch } from "./Plans";
import { SpecChanges } from "./SpecChanges";
import type { SpecSearch } from "./SpecComparison";
import { Specs } from "./Specs";

const plans = createRoute({ getParentRoute: () => rootRoute, path: "plans" });

const comparison = createRoute({
  getParentRoute: () => plans,
  path: "/",
  validateSearch: (search): PlansSearch & DocumentSearch => ({
    ...versionsSearch(search),
    ...documentSearch(search),
  }),
  component: () => <Plans search={comparison.useSearch()} />,
});

const draft = createRoute({ getParentRoute: () => plans, path: "draft", component: PlanDraft });

const specs = createRoute({
  getParentRoute: () => plans,
  path: "specs",
  validateSearch: (search): SpecSearch => ({ path: text(search.path), ...versionsSearch(search) }),
  component: () => <Specs search={specs.useSearch()} />,
});

const changes = createRoute({
  getParentRoute: () => plans,
  path: "changes",
  validateSearch: (search): { since?: string } => ({ since: text(search.since) }),
  component: () => <SpecChanges {...changes.useSearch()} />,
});

function versionsSearch({ from, to, layout }: Search): PlansSearch {
  return { from: text(from), to: text(to), layout: oneOf(["inline", "side-by-side"], layout) };
}

export const route = plans.addChildren([comparison, draft, specs, changes]);

export const screen: Screen = {
  entry: {
    id: "plans",
    name: "Plans",
    icon: GitCompareArrows,
    tour: "Compare any two versions of the plan or of a spec, and see exactly which words changed.",
    isShown: (project) => project.has_specs || usesAny(STAGE_PASS)(project),
  },
  useCommands() {
    const navigate = useNavigate();
    const { has_specs } = useProject();
    const drafting = {
      text: "Draft the next plan version",
      isSuggested: true,
      run: () => navigate({ to: "/plans/draft" }),
    };
    const changed = {
      text: "Show which requirements have changed",
      run: () => navigate({ to: "/plans/changes" }),
    };
    return [...(useOffers()(STAGE_PASS) ? [drafting] : []), ...(has_specs ? [changed] : [])];
  },
};
