import "./tokens.css";

export interface Token {
  text: string;
  /** Its kind, for `data-token`. */
  token?: string;
}

interface Node {
  type: string;
  value?: string;
  properties?: { className?: unknown };
  children?: Node[];
}

/** The highlighter is loaded only now, and gives a tree, never HTML. It is too slow for very long lines. */
export async function tokensOf(language: string, text: string): Promise<Token[]> {
  const { lowlight } = await import("./languages");
  const isFit = lowlight.registered(language) && text.split("\n").every((line) => line.length < 2000);
  return isFit ? flattened(lowlight.highlight(language, text)) : [{ text }];
}

function flattened({ value, properties, children = [] }: Node, outer?: string): Token[] {
  const token = Array.isArray(properties?.className)
    ? String(properties.className[0]).replace("hljs-", "")
    : outer;
  return value === undefined
    ? children.flatMap((child) => flattened(child, token))
    : [{ text: value, token }];
}
