import { createRoute, useNavigate } from "@tanstack/react-router";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { Sync } from "./Sync";
import { useSync } from "./syncing";

export const route = createRoute({ getParentRoute: () => rootRoute, path: "sync", component: Sync });

/** It has no entry, since `SyncFooter` leads to it. */
export const screen: Screen = {
  useCommands() {
    const { sync } = useSync();
    const navigate = useNavigate();
    return [
      { text: "Sync now", run: () => void sync() },
      { text: "Share with a team", run: () => navigate({ to: "/sync" }) },
    ];
  },
};
