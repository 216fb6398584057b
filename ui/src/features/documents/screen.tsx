import { createRoute } from "@tanstack/react-router";
import { restOfPath } from "../../components/routing/url";
import { DocumentPage } from "../../entities/documents/DocumentPage";
import { documentSearch } from "../../entities/documents/search";
import { rootRoute, type Screen } from "../../entities/screens/screen";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "documents/$",
  params: restOfPath,
  validateSearch: documentSearch,
  component: () => <DocumentPage path={route.useParams()._splat} />,
});

/** It shows the files for which no other screen has a link. */
export const screen: Screen = {};
