import { createRoute } from "@tanstack/react-router";
import { oneOf, restOfPath } from "../../components/routing/url";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { ChangesPage, type ChangesSearch } from "./ChangesPage";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "changes/$",
  params: restOfPath,
  validateSearch: (search): ChangesSearch => ({
    extent: oneOf(["all", "since-review"], search.extent),
    layout: oneOf(["inline", "side-by-side"], search.layout),
  }),
  remountDeps: ({ params }) => params._splat,
  component: () => <ChangesPage target={route.useParams()._splat} search={route.useSearch()} />,
});

export const screen: Screen = { partOf: "board" };
