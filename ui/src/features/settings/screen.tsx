import { createRoute } from "@tanstack/react-router";
import { Settings as SettingsIcon } from "lucide-react";
import { SetUpAgentsDialog } from "../../entities/agents/SetUpAgentsDialog";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { useWriting } from "../../entities/writing/Writing";
import { Settings } from "./Settings";

export const route = createRoute({ getParentRoute: () => rootRoute, path: "settings", component: Settings });

export const screen: Screen = {
  entry: { id: "settings", name: "Settings", icon: SettingsIcon, isInFooter: true },
  useCommands() {
    const { openDialog } = useWriting();
    return [
      { needs: "setUpFor" as const, text: "Set up agents", run: () => openDialog(<SetUpAgentsDialog />) },
    ];
  },
};
