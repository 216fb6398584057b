import { createRoute, redirect } from "@tanstack/react-router";
import { client, read } from "../../backend";
import { restOfPath, text } from "../../components/routing/url";
import { type DocumentSearch, documentSearch } from "../../entities/documents/search";
import { linkToFile, linkToItem } from "../../entities/files/links";
import { isStagePlan } from "../../entities/project/items";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { useItemCommands } from "./commands";
import { ItemPage } from "./ItemPage";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "items/$",
  params: restOfPath,
  validateSearch: (search): { document?: string } & DocumentSearch => ({
    document: text(search.document),
    ...documentSearch(search),
  }),
  beforeLoad: ({ params }): Promise<void> => leaveForStagePlan(params._splat),
  remountDeps: ({ params }) => params._splat,
  component: () => <ItemPage target={route.useParams()._splat} document={route.useSearch().document} />,
});

export const screen: Screen = {
  partOf: "board",
  useCommands: useItemCommands,
  async linkForFile({ role, path }, line, named) {
    if (role !== "other") return undefined;
    const key = named ?? (await client.fetchQuery(read("itemAt", path)))?.key;
    return key && !isStagePlan(key) ? linkToItem(key, path, line) : undefined;
  },
};

async function leaveForStagePlan(key: string): Promise<void> {
  // This page says why an item cannot be found.
  const card = isStagePlan(key) && (await client.fetchQuery(read("itemCard", key)).catch(() => null));
  if (card) throw redirect({ ...linkToFile(card.path), replace: true });
}
