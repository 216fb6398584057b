import { createContext, useContext } from "react";

export interface Term {
  word: string;
  meaning: string;
}

export const TermsContext = createContext<Term[]>([]);

/** The longest term in a label, in the singular or the plural, and where it stands. */
export function termIn(label: string, terms: Term[]): { term: Term; from: number; to: number } | undefined {
  const found = terms.flatMap((term) => {
    const match = new RegExp(`(?:^|\\s)(${term.word}(?:e?s)?)(?![\\w-])`, "i").exec(label);
    const to = match ? match.index + match[0].length : 0;
    return match?.[1] ? { term, from: to - match[1].length, to } : [];
  });
  return found.sort((one, other) => other.term.word.length - one.term.word.length)[0];
}

/** One of Baton's own labels. Pointing at a term in it shows what that means. */
export function Explained({ children: label }: { children: string }) {
  const found = termIn(label, useContext(TermsContext));
  if (!found) return label;
  return (
    <>
      {label.slice(0, found.from)}
      <span className="term" title={found.term.meaning}>
        {label.slice(found.from, found.to)}
      </span>
      {label.slice(found.to)}
    </>
  );
}
