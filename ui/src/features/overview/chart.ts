import type { Progress } from "../../backend";
import { daysBetween } from "../../components/format";

/** Where things go in a box of 100 by 100, with y running downwards. */
export interface Chart {
  start: string;
  end: string;
  /** The count at the top of the axis. It is even, so that the middle line is whole too. */
  top: number;
  steps: string;
  today: number;
  /** The even pace that would close every expected pass by the deadline. */
  pace: string | null;
}

export function chart(progress: Progress, deadline: string | null, today: string): Chart | null {
  const last = progress.closed.at(-1);
  if (!last || !progress.start) return null;
  const start = progress.start < today ? progress.start : today;
  const end = [today, last[0], deadline ?? today].reduce((a, b) => (a > b ? a : b));
  const expected = Math.max(progress.expected - progress.undated, last[1]);
  const top = expected + (expected % 2);
  const x = (date: string) => round((100 * daysBetween(start, date)) / Math.max(1, daysBetween(start, end)));
  const y = (count: number) => round(100 - (100 * count) / top);
  const steps = progress.closed.map(([date, count]) => `H${x(date)}V${y(count)}`).join("");
  return {
    start,
    end,
    top,
    steps: `M0 100${steps}H${Math.max(x(today), x(last[0]))}`,
    today: x(today),
    pace: deadline && deadline > start ? `M0 100L${x(deadline)} ${y(expected)}` : null,
  };
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}
