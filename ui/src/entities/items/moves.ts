import { createContext, useContext } from "react";
import { type Effect, type ItemCard, type ItemKey, may } from "../../backend";

export type MoveKind = Exclude<Effect["kind"], "refused"> | "merge";

/** What any screen can ask to have done. Each asks the person whatever it needs to. */
export interface Moves extends Record<MoveKind, (card: ItemCard) => void> {
  /** The card that was moved last, so that the keyboard can follow it. */
  lastMoved: ItemKey | null;
}

export const MovesContext = createContext<Moves | null>(null);

export function useMoves(): Moves {
  const moves = useContext(MovesContext);
  if (!moves) throw new Error("No project is open.");
  return moves;
}

const WORDS = {
  start: "Start",
  close: "Close…",
  supersede: "Replace…",
  "send-back": "Send back…",
  merge: "Merge…",
};

const COMMANDS = {
  start: "startItem",
  close: "closeItem",
  supersede: "supersede",
  "send-back": "sendItemBack",
  merge: "merge",
} as const;

export function mayMove(kind: MoveKind): boolean {
  return may(COMMANDS[kind]);
}

/** The moves that a card allows, and that the reader may make, as the entries of a menu. */
export function useMovesOf(card: ItemCard): { kind: MoveKind; text: string; run(): void }[] {
  const moves = useMoves();
  const entry = (kind: MoveKind, text = WORDS[kind]) => ({ kind, text, run: () => moves[kind](card) });
  const entries = card.moves.flatMap(({ effect: { kind } }) => (kind === "refused" ? [] : entry(kind)));
  // No drop stands for these, since the card is in Done already.
  if (card.is_unreviewed && !card.fault) entries.unshift(entry("close", "Review…"));
  else if (card.column === "done" && card.location) entries.unshift(entry("merge"));
  return entries.filter(({ kind }) => mayMove(kind));
}
