import { useQueries } from "@tanstack/react-query";
import { asFailure, client, read } from "../../backend";
import { numberProblem } from "../../components/format";
import { useDebounced } from "../../components/time";

type Reading = "expiryReading" | "deadlineReading" | "recipientReading";

export interface FormField<Name extends string> {
  name: Name;
  label: string;
  isRequired?: boolean;
  rows?: number;
  example?: string;
  initial?: string;
  isNumber?: boolean;
  /** A day is picked, and nothing can be typed. `example` stands in while there is none. */
  isDay?: boolean;
  hasCalendar?: boolean;
  suggestions?: string[];
  /** Makes it a choice. */
  options?: { value: string; text: string; detail?: string }[];
  /** The options stand below each other, and not in a list that opens. */
  showsAllOptions?: boolean;
  /** The query that says how its text is understood, or fails if that will not do. */
  reading?: Reading;
  /** The codes of the write's failures that are about this field. */
  failures?: string[];
}

export const DEADLINE = { isDay: true, reading: "deadlineReading" as const, failures: ["bad-date"] };

interface Messages {
  remark?: string;
  problem?: string;
}

/** What to say at each field while it is being filled in, by the field's name. */
export function useFieldMessages<Name extends string>(
  fields: FormField<Name>[],
  values: Record<Name, string>,
): Map<Name, Messages> {
  const settled = useDebounced(values);
  const asked = readingsOf(fields, settled);
  const answers = useQueries({ queries: asked.map(({ query }) => query) });
  const messages = fields.map(({ name, isNumber }): [Name, Messages] => {
    if (isNumber) return [name, { problem: numberProblem(values[name]) }];
    const answer =
      settled[name] === values[name] ? answers[asked.findIndex((one) => one.name === name)] : undefined;
    return [name, answer?.error ? { problem: inOneLine(answer.error) } : { remark: answer?.data }];
  });
  return new Map(messages);
}

/** A form can be confirmed before the answers about its last keystrokes have come. */
export async function requireReadable<Name extends string>(
  fields: FormField<Name>[],
  values: Record<Name, string>,
): Promise<void> {
  await Promise.all(readingsOf(fields, values).map(({ query }) => client.fetchQuery(query)));
}

export function inOneLine(thrown: unknown): string {
  const { message, hint } = asFailure(thrown);
  return `${message} ${hint}`;
}

function readingsOf<Name extends string>(fields: FormField<Name>[], values: Record<Name, string>) {
  return fields.flatMap(({ name, reading }) =>
    reading && values[name]?.trim() ? { name, query: read(reading, values[name]) } : [],
  );
}
