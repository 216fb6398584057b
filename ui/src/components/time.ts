import { useEffect, useState } from "react";
import { useProject } from "./project";

/** `value`, once it has stopped changing for a moment. It is compared as JSON. */
export function useSettled<T>(value: T, delay = 200): T {
  const json = JSON.stringify(value);
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(JSON.parse(json) as T), delay);
    return () => clearTimeout(timer);
  }, [json, delay]);
  return settled;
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

/** The minutes until `due`, by core's clock. It ticks only while something shows it. */
export function useMinutesUntil(due: string): number {
  const { now } = useProject();
  const [tick, setTick] = useState({ now, passed: 0 });
  useEffect(() => {
    const since = Date.now();
    const timer = setInterval(() => setTick({ now, passed: Date.now() - since }), 20_000);
    return () => clearInterval(timer);
  }, [now]);
  return Math.ceil((Date.parse(due) - Date.parse(now) - (tick.now === now ? tick.passed : 0)) / 60_000);
}
