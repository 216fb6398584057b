// Who is using the page. The server decides what they may do, and the page only leaves out what it would refuse.

import { type Caller, type CallerRole, commands, leastRoles } from "./bindings";
import { loadKey } from "./browser/key";
import { isInBrowser } from "./transport";

export type CommandName = keyof typeof leastRoles;

const ROLES: CallerRole[] = ["client", "reviewer", "lead", "owner"];

let known: Caller = { role: isInBrowser ? "client" : "owner", name: null };

export function caller(): Caller {
  return known;
}

/** It runs before anything is shown. */
export async function identifyCaller(): Promise<void> {
  known = await commands.caller();
  if (known.name && may("decide")) await loadKey(known.name).catch(() => {});
}

/** Without a command, anybody may. */
export function may(command?: CommandName): boolean {
  return !command || ROLES.indexOf(known.role) >= ROLES.indexOf(leastRoles[command]);
}
