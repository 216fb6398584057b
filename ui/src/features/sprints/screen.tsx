import { createRoute, linkOptions } from "@tanstack/react-router";
import { Flag } from "lucide-react";
import type { SprintShelf } from "../../backend";
import { useRead } from "../../backend";
import { oneOf, restOfPath } from "../../components/routing/url";
import { usesAny } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { NewSprintDialog } from "../../entities/sprints/NewSprintDialog";
import { useWriting } from "../../entities/writing/Writing";
import { SprintPage } from "./SprintPage";
import { Sprints } from "./Sprints";
import { useSprintSteps } from "./steps";

const sprints = createRoute({ getParentRoute: () => rootRoute, path: "sprints" });

const list = createRoute({
  getParentRoute: () => sprints,
  path: "/",
  validateSearch: ({ shelf }): { shelf?: SprintShelf } => ({
    shelf: oneOf(["open", "completed", "archived"], shelf),
  }),
  component: () => <Sprints {...list.useSearch()} />,
});

const sprint = createRoute({
  getParentRoute: () => sprints,
  path: "$",
  params: restOfPath,
  component: () => <SprintPage target={sprint.useParams()._splat} />,
});

export const route = sprints.addChildren([list, sprint]);

export const screen: Screen = {
  entry: { id: "sprints", name: "Sprints", icon: Flag, isShown: usesAny("sprints") },
  useCommands() {
    const { openDialog } = useWriting();
    const open = useRead("sprints", "open", { offset: 0, limit: 100 }).data?.[0] ?? [];
    const stepsOf = useSprintSteps();
    return [
      {
        needs: "newSprint" as const,
        text: "New sprint",
        isSuggested: true,
        run: () => openDialog(<NewSprintDialog />),
      },
      ...open
        .filter(({ fault }) => !fault)
        .flatMap((row) =>
          stepsOf(row).map(({ text, run }) => ({ verb: "Sprint", text: `Sprint ${row.id}: ${text}`, run })),
        ),
    ];
  },
  linkForFile: ({ role, path }) =>
    role === "sprint" ? linkOptions({ to: "/sprints/$", params: { _splat: path } }) : undefined,
};
