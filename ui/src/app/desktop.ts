// The native menus, the keys that go with them, and a folder dropped on the window.

import { useNavigate } from "@tanstack/react-router";
import { useEffect, useEffectEvent } from "react";
import { commands, hasDialog, useDroppedFolder, useMenu } from "../backend";
import { step } from "../components/routing/history";
import { showFailure } from "../components/Toast";
import { openSharing } from "../entities/sharing/dialogs";
import { useSync } from "../features/sync/syncing";
import { chooseFolder, leaveProject, openFolder } from "../features/welcome/opening";
import { ENTRIES } from "./screens";

/** What works with or without a project. */
export function useOpening(): void {
  useMenu({
    open: () => chooseFolder().catch(showFailure),
    share: openSharing,
    projects: () => leaveProject().catch(showFailure),
  });
  useDroppedFolder((folder) => openFolder(folder).catch(showFailure));
}

export function useShortcuts(search: () => void): void {
  const navigate = useNavigate();
  const { sync } = useSync();
  useMenu({
    ...Object.fromEntries(ENTRIES.map(({ id, route }) => [id, () => navigate({ to: route.to })])),
    search,
    sync: () => sync(),
    back: () => step(-1),
    forward: () => step(1),
    reveal: () => commands.reveal("").catch(showFailure),
  });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { altKey, ctrlKey, metaKey, key, target } = event;
    // Some systems give the page its keys before the menu.
    if ((ctrlKey || metaKey) && key.toLowerCase() === "k" && !hasDialog()) {
      event.preventDefault();
      search();
    }
    const isFree = target instanceof Element && !target.closest("[role=dialog], input, textarea");
    if (altKey && isFree && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowLeft" ? -1 : 1);
  });
  useEffect(() => {
    const ending = new AbortController();
    const onMouse = ({ button }: MouseEvent) => {
      if (button === 3 || button === 4) step(button === 3 ? -1 : 1);
    };
    window.addEventListener("keydown", (event) => onKey(event), ending);
    window.addEventListener("mouseup", onMouse, ending);
    return () => ending.abort();
  }, []);
}
