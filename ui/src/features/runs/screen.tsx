import { createRoute } from "@tanstack/react-router";
import { restOfPath } from "../../components/routing/url";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { RunPage } from "./RunPage";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "runs/$",
  params: restOfPath,
  remountDeps: ({ params }) => params._splat,
  component: () => <RunPage target={route.useParams()._splat} />,
});

export const screen: Screen = { partOf: "board" };
