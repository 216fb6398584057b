import { useRouterState } from "@tanstack/react-router";
import { useEffect, useState } from "react";

/** Tells a screen reader the heading of each new screen, once that screen has loaded. */
export function ScreenAnnouncer() {
  const path = useRouterState({ select: ({ resolvedLocation }) => resolvedLocation?.pathname });
  const [heading, setHeading] = useState("");
  useEffect(() => {
    const main = document.querySelector("main");
    if (!path || !main) return;
    const look = () => {
      const text = main.querySelector("h1")?.textContent;
      if (!text) return;
      setHeading(text);
      observer.disconnect();
    };
    const observer = new MutationObserver(look);
    observer.observe(main, { childList: true, subtree: true });
    look();
    return () => observer.disconnect();
  }, [path]);
  return (
    <div className="visually-hidden" aria-live="polite" data-announcer>
      {heading}
    </div>
  );
}
