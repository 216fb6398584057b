import { createRouter } from "@tanstack/react-router";
import { pathOfProject, projectInAddress } from "../backend";
import { history } from "../components/routing/history";
import { searchFormat } from "../components/routing/url";
import { rootRoute } from "../entities/screens/screen";
import { App } from "./App";
import { ErrorPage, NotFoundPage } from "./errorPages";
import { filesRoute } from "./filesRoute";
import { SCREENS } from "./screens";

const project = projectInAddress();

rootRoute.update({ component: App });

export const router = createRouter({
  routeTree: rootRoute.addChildren([filesRoute, ...SCREENS.map(({ route }) => route)]),
  history,
  basepath: project && pathOfProject(project),
  ...searchFormat,
  defaultErrorComponent: ErrorPage,
  defaultNotFoundComponent: NotFoundPage,
  notFoundMode: "root",
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
