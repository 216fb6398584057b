import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./controls";

/** The first of `items`, and a button for more while there are any. */
export function useShowMore<T>(items: T[], step: number, label = "Show more"): [T[], ReactNode] {
  const [shown, setShown] = useState(step);
  const button = items.length > shown && <Button onClick={() => setShown(shown + step)}>{label}</Button>;
  return [items.slice(0, shown), button];
}

/** All of `items`, over several frames, since drawing thousands at once would freeze the window. */
export function useGradually<T>(items: T[], step: number): T[] {
  const [shown, setShown] = useState(step);
  const isBehind = shown < items.length;
  useEffect(() => {
    if (!isBehind) return;
    const frame = requestAnimationFrame(() => setShown(shown + step));
    return () => cancelAnimationFrame(frame);
  }, [isBehind, shown, step]);
  return items.slice(0, shown);
}

/** With `item` if the list lacks it, and otherwise without. */
export function toggled<T>(list: T[], item: T): T[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
