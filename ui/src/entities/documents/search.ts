import { useNavigate, useRouterState, useSearch } from "@tanstack/react-router";
import { useMemo } from "react";
import { oneOf, positiveInteger, type Search } from "../../components/routing/url";

const TABS = ["page", "source", "history", "compare", "edit"] as const;

export interface DocumentSearch {
  tab?: (typeof TABS)[number];
  /** The line to scroll to. */
  line?: number;
}

/** Part of `validateSearch` for every route that shows a `DocumentPage`. */
export function documentSearch({ tab, line }: Search): DocumentSearch {
  return { tab: oneOf(TABS, tab), line: positiveInteger(line) };
}

export function useDocumentSearch() {
  const { tab = "page", line } = documentSearch(useSearch({ strict: false }));
  const navigate = useNavigate();
  // A new object for each visit, so that following a link twice scrolls to its line twice.
  const visit = useRouterState({ select: ({ resolvedLocation }) => resolvedLocation?.state.__TSR_key });
  const focus = useMemo(() => ({ line, visit }), [line, visit]);
  const setTab = (next: typeof tab) =>
    navigate({ to: ".", search: (search) => ({ ...search, tab: next }), replace: true });
  return { tab, setTab, focus };
}
