// Calls over HTTP. A read waits for a lost connection to come back. A write is named, so that it can be sent again.

import type { CallerRole, Failure } from "../bindings";
import { projectInAddress } from "./address";
import { toBase64 } from "./base64";
import { lineSignal, lostConnection, pause, setConnection } from "./connection";
import { publicKey, sign } from "./key";

const PATIENCE_OF_A_WRITE = 12_000;
/** After this, the same write again is taken for a new one. */
const UNCONFIRMED_FOR = 3_600_000;

interface Reply {
  status: number;
  body: unknown;
}

export async function read<Answer>(name: string, input: string): Promise<Answer> {
  for (;;) {
    const reply = await send(`call/${name}`, input);
    if (reply) return answerOf(reply);
    await pause();
  }
}

export async function write<Answer>(name: string, input: string): Promise<Answer> {
  // The name outlasts a reload, as the draft in the dialog does.
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(name + input));
  const key = `unconfirmed:${projectInAddress()}:${toBase64(digest)}`;
  const earlier = JSON.parse(localStorage.getItem(key) ?? "null") as { id: string; at: number } | null;
  const id = earlier && Date.now() - earlier.at < UNCONFIRMED_FOR ? earlier.id : crypto.randomUUID();
  localStorage.setItem(key, JSON.stringify({ id, at: Date.now() }));
  let signature: Record<string, string> = {};
  for (let lostAt: number | undefined; ; ) {
    const reply = await send(`call/${name}`, input, { "Baton-Request": id, ...signature });
    if (reply?.status === 202) {
      signature = { "Baton-Signature": await sign((reply.body as { challenge: string }).challenge) };
    } else if (reply) {
      // A refusal at the door says nothing about an earlier try.
      if (reply.status !== 429) localStorage.removeItem(key);
      return answerOf(reply);
    } else {
      lostAt ??= Date.now();
      await pause();
      if (Date.now() - lostAt > PATIENCE_OF_A_WRITE)
        throw lostConnection("The connection was lost, so Baton cannot tell whether your change was saved.");
    }
  }
}

interface Person {
  name: string;
  role: CallerRole;
}

/** `replaces` is who this browser is now, if it would lose that access. */
export function lookAtInvitation(token: string): Promise<Person & { replaces: Person | null }> {
  return once("invitation", { token });
}

export function acceptInvitation(token: string, label: string): Promise<null> {
  return once("join", { token, label });
}

/** Nothing that was typed stays behind. */
export async function signOut(): Promise<void> {
  await once("leave", {});
  localStorage.clear();
  location.assign("/");
}

async function once<Answer>(path: string, input: object): Promise<Answer> {
  const reply = await send(path, JSON.stringify(input));
  if (reply) return answerOf(reply);
  const hint = "Check your connection, then try again.";
  throw { ...lostConnection("Baton could not be reached."), hint };
}

/** It gives null unless Baton itself answered, and not a proxy in its place. */
async function send(path: string, body: string, own: Record<string, string> = {}): Promise<Reply | null> {
  const [project, key] = [projectInAddress(), publicKey()];
  const headers = {
    "Content-Type": "application/json",
    ...(project && { "Baton-Project": project }),
    ...(key && { "Baton-Key": key }),
    ...own,
  };
  try {
    const response = await fetch(`/api/${path}`, { method: "POST", headers, body, signal: lineSignal() });
    if (response.headers.get("Content-Type") === "application/json")
      return { status: response.status, body: await response.json() };
    if (response.status < 500) return { status: response.status, body: refusedOnTheWay(response) };
  } catch {
    // A browser does not say why a request failed.
  }
  setConnection("lost");
  return null;
}

function refusedOnTheWay({ status }: Response): Failure {
  const message = `Something between this browser and Baton answered in its place (status ${status}).`;
  const hint = "Load the page again. If that does not help, tell the person who invited you.";
  return { kind: "failed", code: "proxy", message, hint, output: null };
}

function answerOf<Answer>({ status, body }: Reply): Answer {
  const failure = body as Failure | null;
  if (status === 200 && failure?.code !== "proxy") return body as Answer;
  if (failure?.code === "signed-out") setConnection("signed-out");
  throw failure;
}
