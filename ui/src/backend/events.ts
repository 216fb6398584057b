import { useEffect, useEffectEvent, useState } from "react";
import type { BackendEvent, MenuChoice, SignInPrompt } from "./bindings";
import { subscribe } from "./transport";

type Payloads = { [Event in BackendEvent as Event["name"]]: Event["payload"] };

/** Hears the events of one name. It resolves, once it is listening, with the function that stops it. */
export function listen<Name extends keyof Payloads>(name: Name, hear: (payload: Payloads[Name]) => void) {
  return subscribe<BackendEvent>((event) => {
    if (event.name === name) hear(event.payload as Payloads[Name]);
  });
}

/** What git is asking right now. */
export function useGitPrompt(): SignInPrompt | null {
  return useLatest("git-asks", null) ?? null;
}

/** Git's latest line of progress, since this component appeared. */
export function useGitProgress(): string {
  return useLatest("git-progress", "");
}

/** Whether a line of progress asks for a touch of a security key, for which git waits without a question. */
export function asksForTouch(line: string): boolean {
  return line.startsWith("Touch your security key");
}

export function useTouchRequest(hear: () => void): void {
  useEvent("git-progress", (line) => asksForTouch(line) && hear());
}

/** Choices in the native menus. While a dialog is open they wait for it, as the rest of the page does. */
export function useMenu(actions: Partial<Record<MenuChoice, () => void>>): void {
  useEvent("menu-choice", (choice) => {
    if (!hasDialog()) actions[choice]?.();
  });
}

export function useDroppedFolder(open: (folder: string) => void): void {
  useEvent("folder-dropped", (folder) => {
    if (!hasDialog()) open(folder);
  });
}

export function hasDialog(): boolean {
  return document.querySelector(".backdrop") !== null;
}

function useLatest<Name extends keyof Payloads>(name: Name, first: Payloads[Name]): Payloads[Name] {
  const [latest, setLatest] = useState(first);
  useEvent(name, setLatest);
  return latest;
}

function useEvent<Name extends keyof Payloads>(name: Name, hear: (payload: Payloads[Name]) => void): void {
  const onEvent = useEffectEvent(hear);
  useEffect(() => {
    const listening = listen(name, (payload) => onEvent(payload));
    return () => void listening.then((stop) => stop());
  }, [name]);
}
