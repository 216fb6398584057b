import { commands, type Failure } from "./bindings";
import { may } from "./caller";

/** Commands reject with a `Failure`. Anything else that is thrown is Baton's own fault. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === "object" && thrown !== null && "hint" in thrown) return thrown as Failure;
  return {
    kind: "failed",
    code: "internal",
    message: "Something went wrong inside Baton.",
    hint: "Try again, and report the problem if it keeps happening.",
    output: String(thrown),
  };
}

/** Notes a fault of the page's own in the log file. A command's failure is there already. */
export function logFault(thrown: unknown): void {
  if (asFailure(thrown) === thrown || !may("logFault")) return;
  const stack = thrown instanceof Error ? `\n${thrown.stack}` : "";
  commands.logFault(`${thrown}${stack}`).catch(() => {});
}
