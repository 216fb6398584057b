const DAY = 24 * 60 * 60 * 1000;

export function number(value: number): string {
  return value.toLocaleString("en");
}

export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** Dates are `YYYY-MM-DD`, with no time and no zone. */
function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY);
}

/** Where no project says what day it is. */
export function today(): string {
  return new Date().toLocaleDateString("sv");
}

/** "today", "yesterday", "3 June", or with the year if that is not this one. */
export function day(date: string, today: string, month: "long" | "short" = "long"): string {
  const ago = daysBetween(date, today);
  if (ago === 0 || ago === 1) return ago === 0 ? "today" : "yesterday";
  const year = date.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return new Date(date).toLocaleDateString("en-GB", { day: "numeric", month, year, timeZone: "UTC" });
}

/** "due 3 June · 12 days left", or null without a deadline. */
export function deadline(date: string | null, daysLeft: number | null, today: string): string | null {
  if (date === null || daysLeft === null) return null;
  if (daysLeft === 0) return "due today";
  const distance = daysLeft > 0 ? `${count(daysLeft, "day")} left` : `${count(-daysLeft, "day")} late`;
  return `due ${day(date, today)} · ${distance}`;
}

/** "today, 14:05", where the reader is; only the day for a date without a time. */
export function moment(time: string, today: string): string {
  if (!time.includes("T")) return day(time, today, "short");
  const at = new Date(time);
  const date = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString();
  const words = day(date.slice(0, 10), today, "short");
  // Core gives a day that has no time as its first instant.
  return date.endsWith("T00:00:00.000Z") ? words : `${words}, ${date.slice(11, 16)}`;
}

export function lines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function duration(minutes: number): string {
  if (minutes < 120) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h` : count(Math.round(minutes / 1440), "day");
}

/** A typed count as core takes one, or null if it is none. */
export function wholeNumber(typed: string): number | null {
  const value = Math.round(Number(typed.replaceAll(",", "")));
  return typed.trim() && value >= 0 && value < 2 ** 32 ? value : null;
}

/** Why what is typed is no amount, unless it is one or nothing is typed. */
export function numberProblem(typed: string): string | undefined {
  const isAmount = /^(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/.test(typed.trim()) && wholeNumber(typed) !== null;
  return isAmount || !typed.trim() ? undefined : "Enter a number, such as 12 or 1.5.";
}
