import { createRoute } from "@tanstack/react-router";
import { History } from "lucide-react";
import { text } from "../../components/routing/url";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { Timeline } from "./Timeline";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "timeline",
  validateSearch: ({ about, commit }): { about?: string; commit?: string } => ({
    about: text(about),
    commit: text(commit),
  }),
  remountDeps: ({ search }) => [search.about],
  component: () => <Timeline {...route.useSearch()} />,
});

export const screen: Screen = {
  entry: { id: "timeline", name: "Timeline", icon: History },
};
