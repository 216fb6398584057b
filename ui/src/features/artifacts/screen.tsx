import { createRoute, linkOptions } from "@tanstack/react-router";
import { FileCheck2 } from "lucide-react";
import { oneOf, text } from "../../components/routing/url";
import { type DocumentSearch, documentSearch } from "../../entities/documents/search";
import { usesAny } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { Artifacts } from "./Artifacts";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "artifacts",
  validateSearch: (search): { path?: string; view?: "workflow" | "flow" } & DocumentSearch => ({
    path: text(search.path),
    view: oneOf(["workflow", "flow"], search.view),
    ...documentSearch(search),
  }),
  component: () => <Artifacts {...route.useSearch()} />,
});

export const screen: Screen = {
  entry: {
    id: "artifacts",
    name: "Artifacts",
    icon: FileCheck2,
    tour: "These are the agents' results. Baton counts each one again, and tells you when the numbers do not add up.",
    isShown: usesAny("stage-pass", "steps"),
  },
  linkForFile: ({ role, path }, line) =>
    role === "artifact" || role === "data"
      ? linkOptions({ to: "/artifacts", search: { path, line } })
      : undefined,
};
