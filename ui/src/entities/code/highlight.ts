import type { CodeLine, Run } from "../../backend";
import { type Token, tokensOf } from "../../components/highlighting/tokens";

/** Some letters with their kind of token, and whether the diff has marked them. */
export interface Piece {
  text: string;
  token?: string;
  mark: Run["mark"];
}

/** For each line, its pieces. */
export async function highlighted(path: string, lines: CodeLine[]): Promise<Piece[][]> {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  const texts = lines.map(({ runs }) => runs.map(({ text }) => text).join(""));
  const tokens: Token[][] = [];
  for (const places of passages(lines)) {
    const all = await tokensOf(language, places.map((at) => texts[at]).join("\n"));
    for (const [index, own] of byLine(all).entries()) tokens[places[index] ?? 0] = own;
  }
  return lines.map(({ runs }, at) => joined(runs, tokens[at] ?? []));
}

/** The places of lines that follow each other in one version, so that a long comment stays one. */
function passages(lines: CodeLine[]): number[][] {
  return (["added", "removed"] as const).flatMap((other) => {
    const all: number[][] = [[]];
    for (const [at, { kind }] of lines.entries()) {
      if (kind === "remark") all.push([]);
      else if (kind !== other) all.at(-1)?.push(at);
    }
    return all.filter((places) => places.length > 0);
  });
}

function byLine(tokens: Token[]): Token[][] {
  const lines: Token[][] = [[]];
  for (const { text, token } of tokens) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ text: part, token });
    }
  }
  return lines;
}

/** The runs, cut wherever a token ends. The text is always the runs' own. */
export function joined(runs: Pick<Run, "text" | "mark">[], tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  let [at, used] = [0, 0];
  for (const { text, mark } of runs) {
    for (let rest = text; rest; ) {
      const own = tokens[at];
      const length = own ? Math.min(rest.length, own.text.length - used) : rest.length;
      pieces.push({ text: rest.slice(0, length), token: own?.token, mark });
      rest = rest.slice(length);
      used += length;
      if (used === own?.text.length) [at, used] = [at + 1, 0];
    }
  }
  return pieces;
}
