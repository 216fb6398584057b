// How calls and events travel: through Tauri in the window, and over HTTP in a browser.

import { invoke, isTauri } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import * as connection from "./browser/connection";
import * as requests from "./browser/requests";

export const isInBrowser = !isTauri();

/** Runs one operation. It rejects with a `Failure`. */
export function call<Answer>(name: string, input: object = {}): Promise<Answer> {
  const json = JSON.stringify(input);
  return isInBrowser ? requests.read(name, json) : invoke("call", { name, input: json });
}

/** Like `call`, for an operation that must not be done twice. */
export function write<Answer>(name: string, input: object = {}): Promise<Answer> {
  return isInBrowser ? requests.write(name, JSON.stringify(input)) : call(name, input);
}

/** Hears every event. It resolves, once it is listening, with the function that stops it. */
export function subscribe<Event>(hear: (event: Event) => void): Promise<() => void> {
  return isInBrowser ? connection.subscribe(hear) : listen<Event>("event", ({ payload }) => hear(payload));
}
