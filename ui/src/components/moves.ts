import { createContext, useContext } from "react";
import type { Card } from "../backend";

/** What any screen can ask to have done. Each asks the person whatever it needs to. */
export interface Moves {
  start(card: Card): void;
  close(card: Card): void;
  supersede(card: Card): void;
  "send-back"(card: Card): void;
  /** The path of the card that was moved last, so that the keyboard can follow it. */
  lastMoved: string | null;
}

export const MovesContext = createContext<Moves | null>(null);

export function useMoves(): Moves {
  const moves = useContext(MovesContext);
  if (!moves) throw new Error("No project is open.");
  return moves;
}
