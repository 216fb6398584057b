import { createRoute, linkOptions } from "@tanstack/react-router";
import { client, read } from "../../backend";
import { restOfPath } from "../../components/routing/url";
import { documentSearch } from "../../entities/documents/search";
import { STAGE_PASS, useOffers } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { NewStagePlanDialog } from "../../entities/stage-plans/NewStagePlanDialog";
import { useWriting } from "../../entities/writing/Writing";
import { StagePlanPage } from "./StagePlanPage";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "stage-plans/$",
  params: restOfPath,
  validateSearch: documentSearch,
  component: () => <StagePlanPage target={route.useParams()._splat} />,
});

export const screen: Screen = {
  partOf: "board",
  useCommands() {
    const { openDialog } = useWriting();
    const create = {
      needs: "newStagePlan" as const,
      text: "New stage-plan",
      isSuggested: true,
      run: () => openDialog(<NewStagePlanDialog />),
    };
    return useOffers()(STAGE_PASS) ? [create] : [];
  },
  async linkForFile({ role, id, path }, line) {
    if (role !== "stage-plan") return undefined;
    // Where two files have the same number, only the path tells them apart.
    const found = id && (await client.fetchQuery(read("stagePlan", id)).catch(() => null));
    const target = found && found.card.path === path ? id : path;
    return linkOptions({ to: "/stage-plans/$", params: { _splat: target }, search: { line } });
  },
};
