// How values are written into a URL, so that any text comes back to the letter.

export type Search = Record<string, unknown>;

/** The router's own format would read `?item=007` or `?item=null` as JSON. Here every value is text. */
export const searchFormat = {
  parseSearch: (query: string): Search => Object.fromEntries(new URLSearchParams(query)),
  stringifySearch(search: Search): string {
    const given = Object.entries(search).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
    return query && `?${query.replaceAll("%2F", "/")}`;
  },
};

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function oneOf<const Value extends string>(
  values: readonly Value[],
  value: unknown,
): Value | undefined {
  return values.find((known) => known === value);
}

export function positiveInteger(value: unknown): number | undefined {
  const number = Number(value);
  return Number.isInteger(number) && number > 0 ? number : undefined;
}

/**
 * The `params` of a route that ends in `$`, which holds an ID or a file's path. A URL drops segments that are
 * empty, `.` or `..`, so those get a `~` in front.
 */
export const restOfPath = {
  stringify: ({ _splat }: { _splat: string }) => ({ _splat: replaceSegments(_splat, /^~*\.{0,2}$/, "~$&") }),
  parse: ({ _splat = "" }: { _splat?: string }) => ({
    _splat: replaceSegments(_splat, /^~(~*\.{0,2})$/, "$1"),
  }),
};

function replaceSegments(path: string, pattern: RegExp, replacement: string): string {
  return path
    .split("/")
    .map((segment) => segment.replace(pattern, replacement))
    .join("/");
}
