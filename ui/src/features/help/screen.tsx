import { createRoute } from "@tanstack/react-router";
import { CircleHelp } from "lucide-react";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { startTour } from "../../entities/tour/tour";
import { Help } from "./Help";

export const route = createRoute({ getParentRoute: () => rootRoute, path: "help", component: Help });

export const screen: Screen = {
  entry: { id: "help", name: "Help and glossary", icon: CircleHelp, isInFooter: true },
  useCommands: () => [{ text: "Take the tour", run: startTour }],
};
