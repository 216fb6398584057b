import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type Column, type ItemCard, read } from "../../backend";
import { EVERYTHING } from "../../entities/items/filter";
import { type MoveKind, mayMove, useMoves } from "../../entities/items/moves";
import { shownId, withId } from "../../entities/project/items";
import type { Command } from "../../entities/screens/screen";

export function useItemCommands(typed: string): Command[] {
  const moves = useMoves();
  const planned = useCards("up-next", typed);
  const running = useCards("in-progress", typed);
  const ready = useCards("review", typed);
  const each = (kind: MoveKind, verb: string) =>
    [...ready, ...running, ...planned]
      .filter((card) => mayMove(kind) && card.moves.some(({ effect }) => effect.kind === kind))
      .map((card) => ({
        verb,
        text: `${verb} ${withId(shownId(card), card.title)}`,
        keywords: card.id,
        run: () => moves[kind](card),
      }));
  return [
    ...each("close", "Close"),
    ...each("send-back", "Send back"),
    ...each("start", "Start"),
    ...each("supersede", "Replace"),
  ];
}

/** The first cards that fit the words after the verb. */
function useCards(column: Column, typed: string): ItemCard[] {
  const text = typed.replace(/^\s*\S*(\s+b(a(ck?)?)?\b)?\s*/i, "");
  const query = read("itemCards", { ...EVERYTHING, text }, column, { offset: 0, limit: 10 });
  return useQuery({ ...query, placeholderData: keepPreviousData }).data ?? [];
}
