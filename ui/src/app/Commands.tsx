import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { commands, may } from "../backend";
import { showFailure } from "../components/Toast";
import { useProject } from "../entities/project/context";
import { usesAnotherTool } from "../entities/project/conventions";
import type { Command, NavigationEntry } from "../entities/screens/screen";
import { openSharing } from "../entities/sharing/dialogs";
import { useWriting } from "../entities/writing/Writing";
import { Palette } from "../features/search/Palette";
import { leaveProject } from "../features/welcome/opening";
import { ENTRIES, SCREENS } from "./screens";
import { UndoDialog } from "./UndoDialog";

/** The palette, with all that can be done right now. */
export function Commands() {
  const { openDialog, closeDialog, redo } = useWriting();
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const project = useProject();
  // A team with a tool of its own is not asked to take up the conventions that it does not use.
  const isOffered = (entry?: NavigationEntry) =>
    !usesAnotherTool(project) || (entry?.isShown?.(project) ?? true);
  const ofScreens = SCREENS.flatMap(({ screen }) => {
    // The screens never change, so neither does the order of the hooks.
    const own = screen.useCommands?.(typed) ?? [];
    return isOffered(screen.entry) ? own : [];
  });
  const offered: Command[] = [
    ...ofScreens.filter(({ isSuggested }) => isSuggested),
    ...ENTRIES.filter(isOffered).map(({ name, route }) => ({
      text: `Go to ${name}`,
      run: () => navigate({ to: route.to }),
    })),
    ...ofScreens.filter(({ isSuggested }) => !isSuggested),
    { verb: "Undo", text: "Undo the last change", run: () => openDialog(<UndoDialog />) },
    { verb: "Redo", text: "Redo what was undone", run: () => redo() },
    { text: "Share with a browser or phone", needs: "invite", run: openSharing },
    {
      text: "Open a new window",
      needs: "newWindow",
      run: () => void commands.newWindow(null).catch(showFailure),
    },
    {
      text: "Show the project's folder",
      needs: "reveal",
      run: () => void commands.reveal("").catch(showFailure),
    },
    { text: "Switch project", run: () => void leaveProject().catch(showFailure) },
  ];
  return (
    <Palette
      typed={typed}
      onType={setTyped}
      commands={offered.filter(({ needs }) => may(needs))}
      onEnd={closeDialog}
    />
  );
}
