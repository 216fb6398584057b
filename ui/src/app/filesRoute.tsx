import { createRoute, type NavigateOptions, redirect } from "@tanstack/react-router";
import { client, read } from "../backend";
import { Loading } from "../components/Loaded";
import { positiveInteger, restOfPath, text } from "../components/routing/url";
import { linkToDocument, linkToItem } from "../entities/files/links";
import { rootRoute } from "../entities/screens/screen";
import { SCREENS } from "./screens";

/** Every link to a file comes here, and is replaced by the URL of the screen that shows that file. */
export const filesRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "files/$",
  params: restOfPath,
  validateSearch: ({ line, item }): { line?: number; item?: string } => ({
    line: positiveInteger(line),
    item: text(item),
  }),
  // Before loading, so that the screen in view keeps its state if the link leads back to it.
  beforeLoad: ({ params, search }): Promise<never> =>
    redirectToScreen(params._splat, search.line, search.item),
  pendingComponent: () => <Loading />,
  pendingMinMs: 0,
});

async function redirectToScreen(path: string, line?: number, item?: string): Promise<never> {
  // The document's page says why a file cannot be read.
  const link = await findLink(path, line, item).catch(() => undefined);
  throw redirect({ ...(link ?? (item ? linkToItem(item) : linkToDocument(path, line))), replace: true });
}

async function findLink(path: string, line?: number, item?: string): Promise<NavigateOptions | undefined> {
  const file = await client.fetchQuery(read("document", path));
  for (const { screen } of SCREENS) {
    const link = await screen.linkForFile?.(file, line, item);
    if (link) return link;
  }
  return undefined;
}
