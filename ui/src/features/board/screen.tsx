import { createRoute } from "@tanstack/react-router";
import { Columns3 } from "lucide-react";
import { onTheBoard } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { Board } from "./Board";
import { boardSearch } from "./search";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "board",
  validateSearch: boardSearch,
  component: () => <Board search={route.useSearch()} />,
});

export const screen: Screen = {
  entry: {
    id: "board",
    isOnPhoneBar: true,
    name: "Board",
    icon: Columns3,
    tour: "Each card is one piece of work. Drag a card up or down to set the order, or to Done to accept it. Click a card to read or edit it.",
    isShown: (project) => onTheBoard(project).length > 0,
  },
};
