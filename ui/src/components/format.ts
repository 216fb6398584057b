const DAY = 24 * 60 * 60 * 1000;

export function number(value: number): string {
  return value.toLocaleString("en");
}

export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** Dates are `YYYY-MM-DD`, with no time and no zone. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY);
}

/** "today", "yesterday", "3 June", or with the year if that is not this one. */
export function day(date: string, today: string, month: "long" | "short" = "long"): string {
  const ago = daysBetween(date, today);
  if (ago === 0 || ago === 1) return ago === 0 ? "today" : "yesterday";
  const year = date.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return new Date(date).toLocaleDateString("en-GB", { day: "numeric", month, year, timeZone: "UTC" });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function duration(minutes: number): string {
  if (minutes < 120) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h` : count(Math.round(minutes / 1440), "day");
}
