import { createContext } from "react";
import { asFailure, type CardPlace, commands, type ItemCard } from "../../backend";
import { isClosed, shownId } from "../../entities/project/items";
import { useWriting } from "../../entities/writing/Writing";

export type Beside = Extract<CardPlace, { other: string }>;

/** Where the card in the hand would land within its own column. */
export const LandingContext = createContext<Beside | null>(null);

export function useReordering() {
  const { writeNow, showSaved } = useWriting();
  return (card: ItemCard, place: CardPlace) =>
    writeNow(() =>
      commands.reorderItem(card.key, place).then(
        (saved) => showSaved(saved, `${shownId(card)} has a new place in its column`),
        (thrown) => {
          if (asFailure(thrown).code !== "already-so") throw thrown;
        },
      ),
    );
}

/** Beside the card that is nearest to this height in `column`, if `card` can be put there. */
export function landing(card: ItemCard, column: Element | undefined, y: number): Beside | null {
  if (isClosed(card) || column?.getAttribute("data-column") !== card.column) return null;
  const cards = [...column.querySelectorAll<HTMLElement>("[data-item]")];
  const nearest = cards.find((one) => y < one.getBoundingClientRect().bottom) ?? cards.at(-1);
  const other = nearest?.dataset.item;
  if (!nearest || !other || other === card.key) return null;
  const own = cards.findIndex(({ dataset }) => dataset.item === card.key);
  // The card takes the other's place. If it has been scrolled out of the list, the pointer's half decides.
  const { top, height } = nearest.getBoundingClientRect();
  return {
    kind: (own < 0 ? y > top + height / 2 : own < cards.indexOf(nearest)) ? "after" : "before",
    other,
  };
}

/** One step up or down from a card's element. */
export function step(element: Element | null, direction: "up" | "down"): Beside | null {
  const row = element?.closest("li");
  const next = direction === "up" ? row?.previousElementSibling : row?.nextElementSibling;
  const other = next?.querySelector<HTMLElement>("[data-item]")?.dataset.item;
  return other ? { kind: direction === "up" ? "before" : "after", other } : null;
}
