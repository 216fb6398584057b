import { createRoute } from "@tanstack/react-router";
import { Share } from "lucide-react";
import type { ExportSubject } from "../../backend";
import { text } from "../../components/routing/url";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { Export } from "./Export";

/** One item, or the changes between two versions of the plan, or else the whole project. */
interface ExportSearch {
  item?: string;
  from?: string;
  to?: string;
}

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "export",
  validateSearch: ({ item, from, to }): ExportSearch => ({
    item: text(item),
    from: text(from),
    to: text(to),
  }),
  remountDeps: ({ search }) => search,
  component: () => <Export subject={subjectOf(route.useSearch())} />,
});

export const screen: Screen = {
  entry: {
    id: "export",
    name: "Export",
    icon: Share,
    tour: "Write a report for a client. You choose what it says, and Baton keeps your choices for next week.",
  },
};

function subjectOf({ item, from, to }: ExportSearch): ExportSubject {
  if (item) return { kind: "stage-plan", target: item };
  return from || to ? { kind: "plans", from: from ?? null, to: to ?? null } : { kind: "project" };
}
