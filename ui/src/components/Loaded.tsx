import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { asFailure } from "../backend";
import { Notice } from "./surfaces";

/** A query's answer, or its loading or error state. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(answer: T): ReactNode }) {
  if (query.isError) {
    return (
      <div className="load-failure">
        <FailureNotice thrown={query.error} />
      </div>
    );
  }
  return query.isPending ? <Loading /> : children(query.data);
}

export function Loading({ children = "Loading…" }: { children?: string }) {
  return (
    <p className="loading" role="status">
      {children}
    </p>
  );
}

export function FailureNotice({
  thrown,
  tone = "bad",
  children,
}: {
  thrown: unknown;
  tone?: "bad" | "warn";
  children?: ReactNode;
}) {
  const { message, output, hint } = asFailure(thrown);
  return (
    <Notice tone={tone} title={message}>
      {output && <pre>{output}</pre>}
      <p>{hint.split("`").map((part, place) => (place % 2 === 1 ? <code key={part}>{part}</code> : part))}</p>
      {children}
    </Notice>
  );
}
