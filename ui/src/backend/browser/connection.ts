// The stream of events, which also tells whether the server can be reached.

import { useSyncExternalStore } from "react";
import type { BackendEvent, Failure } from "../bindings";
import { projectInAddress } from "./address";

export type Connection = "open" | "lost" | "signed-out";

/** The server says something at least every ten seconds. */
const LONGEST_SILENCE = 25_000;
const PAUSE = 2000;
const MISSED: BackendEvent = { name: "changed", payload: ["project", "projects", "settings", "sync"] };

let state: Connection = "open";
let line = new AbortController();
let following: Promise<void> | undefined;
const changes = new EventTarget();
const hearers = new Set<(event: never) => void>();

export function useConnection(): Connection {
  return useSyncExternalStore(onChange, () => state);
}

/** A write that was asked for now must not surprise anybody an hour later. */
export function requireConnection(): void {
  if (state === "lost") throw lostConnection("Baton could not be reached, so nothing was sent.");
}

export function lostConnection(message: string): Failure {
  const hint = "What you typed is kept, and it is safe to try again, because nothing is done twice.";
  return { kind: "failed", code: "connection-lost", message, hint, output: null };
}

/** It ends the requests under way once the connection is found dead, since they might hang for minutes. */
export function lineSignal(): AbortSignal {
  return line.signal;
}

export function setConnection(now: Connection): void {
  if (state === now || state === "signed-out") return;
  state = now;
  if (now !== "open") line.abort();
  line = new AbortController();
  changes.dispatchEvent(new Event("change"));
}

/** Waits until another try is worth it. */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(PAUSE);
    signal.addEventListener("abort", () => resolve());
    window.addEventListener("online", () => resolve(), { signal });
    changes.addEventListener("change", () => state === "open" && resolve(), { signal });
  });
}

export async function subscribe<Event>(hear: (event: Event) => void): Promise<() => void> {
  hearers.add(hear);
  following ??= new Promise((started) => void follow(started));
  await following;
  return () => hearers.delete(hear);
}

function onChange(notify: () => void): () => void {
  changes.addEventListener("change", notify);
  return () => changes.removeEventListener("change", notify);
}

function tell(event: BackendEvent): void {
  for (const hear of hearers) hear(event as never);
}

async function follow(started: () => void): Promise<void> {
  window.addEventListener("offline", () => setConnection("lost"));
  for (let isFirst = true; state !== "signed-out"; isFirst = false) {
    // A browser allows a site only six connections, so a tab in the background gives its own up.
    while (document.hidden) {
      started();
      isFirst = false;
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    }
    let hasOpened = false;
    await listenOnce(() => {
      hasOpened = true;
      setConnection("open");
      if (!isFirst) tell(MISSED);
      started();
    }).catch(() => {});
    started();
    // A stream that has merely ended is opened again at once, which also shows whether access was revoked.
    if (hasOpened || document.hidden) continue;
    setConnection("lost");
    await pause();
  }
}

async function listenOnce(onOpen: () => void): Promise<void> {
  const own = new AbortController();
  const end = () => own.abort();
  const giveUp = () => {
    setConnection("lost");
    end();
  };
  let silence = setTimeout(giveUp, LONGEST_SILENCE);
  line.signal.addEventListener("abort", end, own);
  document.addEventListener("visibilitychange", end, own);
  try {
    const response = await fetch(`/api/events?project=${projectInAddress() ?? ""}`, { signal: own.signal });
    if (response.status === 401) return setConnection("signed-out");
    if (!response.ok || !response.body) return;
    onOpen();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(giveUp, LONGEST_SILENCE);
      const messages = (unfinished + part.value).split("\n\n");
      unfinished = messages.pop() ?? "";
      const events = messages.map((text) => JSON.parse(text.slice("data:".length)) as BackendEvent | null);
      for (const event of events) if (event) tell(event);
    }
  } finally {
    clearTimeout(silence);
    end();
  }
}
