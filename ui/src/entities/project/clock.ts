import { useEffect, useState } from "react";
import { useRead } from "../../backend";

/** The minutes until `due`, by core's clock. It ticks only while something shows it. */
export function useMinutesUntil(due: string): number {
  const now = useRead("summary").data?.now ?? due;
  const [tick, setTick] = useState({ now, passed: 0 });
  useEffect(() => {
    const since = Date.now();
    const timer = setInterval(() => setTick({ now, passed: Date.now() - since }), 20_000);
    return () => clearInterval(timer);
  }, [now]);
  return Math.ceil((Date.parse(due) - Date.parse(now) - (tick.now === now ? tick.passed : 0)) / 60_000);
}
