import { useRead } from "../../backend";
import type { FormField } from "../writing/fields";

export function useAgents(): string[] {
  return useRead("agentNames").data ?? [];
}

/** A field for an inbox's name, which offers those that are known and points out any other. */
export function useRecipientField<Name extends string>(name: Name, label: string): FormField<Name> {
  return {
    name,
    label,
    example: "sprint-executor",
    suggestions: useAgents(),
    reading: "recipientReading",
    failures: ["bad-name"],
  };
}
