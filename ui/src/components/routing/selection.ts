import { type NavigateOptions, useRouter } from "@tanstack/react-router";
import { useEffect } from "react";

/** Puts what a screen has selected by itself into the URL, so that it stays selected when something newer arrives. */
export function useDefaultSelection(link: NavigateOptions | undefined): void {
  const router = useRouter();
  const { href, pathname } = link ? router.buildLocation(link) : {};
  useEffect(() => {
    // A screen stays in view while the next one loads, and must not pull the reader back.
    if (href && pathname === router.latestLocation.pathname)
      void router.navigate({ href, replace: true, state: { isDefaultSelection: true } });
  }, [router, href, pathname]);
}

declare module "@tanstack/react-router" {
  interface HistoryState {
    /** The reader has not chosen it, so a phone still shows the list. */
    isDefaultSelection?: boolean;
  }
}
