import { useEffect, useState } from "react";

/** `value`, once it has stopped changing for a moment. It is compared as JSON. */
export function useDebounced<T>(value: T, delay = 200): T {
  const json = JSON.stringify(value);
  const [debounced, setDebounced] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(JSON.parse(json) as T), delay);
    return () => clearTimeout(timer);
  }, [json, delay]);
  return debounced;
}

/** Whether the component has been there for `delay` milliseconds. */
export function useHasWaited(delay: number): boolean {
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasWaited(true), delay);
    return () => clearTimeout(timer);
  }, [delay]);
  return hasWaited;
}
