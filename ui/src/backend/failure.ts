import type { Failure } from "./bindings";

/** Commands reject with a `Failure`. Anything else that is thrown is Baton's own fault. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === "object" && thrown !== null && "hint" in thrown) return thrown as Failure;
  return {
    kind: "failed",
    code: "internal",
    message: "Baton ran into a fault of its own.",
    hint: "Try again, and report it if it stays.",
    output: String(thrown),
  };
}
