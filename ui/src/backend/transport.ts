// How calls and events travel. No other file of the page knows Tauri.

import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";

/** Runs one operation. It rejects with a `Failure`. */
export function call<Answer>(name: string, input: object = {}): Promise<Answer> {
  return invoke("call", { name, input: JSON.stringify(input) });
}

/** Hears every event. It resolves, once it is listening, with the function that stops it. */
export function subscribe<Event>(hear: (event: Event) => void): Promise<() => void> {
  return listen<Event>("event", ({ payload }) => hear(payload));
}
