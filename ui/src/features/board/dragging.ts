import {
  type Active,
  type Announcements,
  type CollisionDetection,
  closestCenter,
  type DndContextProps,
  type KeyboardCoordinateGetter,
  KeyboardSensor,
  type Over,
  PointerSensor,
  pointerWithin,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Column, Effect, ItemCard, ItemLane } from "../../backend";
import type { MoveKind } from "../../entities/items/moves";
import { type Beside, landing } from "./reordering";

export const DROP_WORDS: Record<Exclude<MoveKind, "merge">, string> = {
  start: "Drop to start",
  close: "Drop to close",
  supersede: "Drop to replace",
  "send-back": "Drop to send back",
};

function cardOf(active: Active): ItemCard | undefined {
  return active.data.current?.card as ItemCard | undefined;
}

export function effectOf(card: ItemCard, to: Column | undefined): Effect | undefined {
  return to === card.column ? undefined : card.moves.find((move) => move.to === to)?.effect;
}

const BY_POINTER = { activationConstraint: { distance: 5 } };

/** An arrow key moves the card to the next column, not by a few pixels. */
const toNextColumn: KeyboardCoordinateGetter = (event, { context }) => {
  const direction = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.code];
  if (!direction || !context.collisionRect) return undefined;
  event.preventDefault();
  const columns = [
    ...(context.activeNode?.closest(".board") ?? document).querySelectorAll<HTMLElement>("[data-column]"),
  ];
  const current = context.over?.id ?? (context.active && cardOf(context.active)?.column);
  const next =
    columns[
      columns.findIndex((column) => column.dataset.column === current) + direction
    ]?.getBoundingClientRect();
  return next && { x: next.left + (next.width - context.collisionRect.width) / 2, y: next.top + 80 };
};

const BY_KEYBOARD = {
  coordinateGetter: toNextColumn,
  keyboardCodes: { start: ["Space"], cancel: ["Escape", "Tab"], end: ["Space", "Enter"] },
};

/** A pointer has to be inside a column. A card moved by keyboard counts as being where its middle is. */
const collisionDetection: CollisionDetection = (args) => {
  const { left, top, width, height } = args.collisionRect;
  const within = pointerWithin({
    ...args,
    pointerCoordinates: args.pointerCoordinates ?? { x: left + width / 2, y: top + height / 2 },
  });
  return within.length > 0 || args.pointerCoordinates ? within : closestCenter(args);
};

/** The card in the hand, and the props for the `DndContext` that carries it. */
export function useDragging(
  onDrop: (card: ItemCard, column: Column | undefined, beside: Beside | null) => void,
) {
  const sensors = useSensors(useSensor(PointerSensor, BY_POINTER), useSensor(KeyboardSensor, BY_KEYBOARD));
  const [dragged, setDragged] = useState<ItemCard | null>(null);
  const [beside, setBeside] = useState<Beside | null>(null);
  const held = useRef<{ card: ItemCard; isByPointer: boolean }>(null);
  const release = () => {
    const card = held.current?.card;
    held.current = null;
    setDragged(null);
    setBeside(null);
    return card;
  };
  const drop = (column: string | null | undefined, place: Beside | null = null) => {
    const card = release();
    if (card) onDrop(card, (column ?? undefined) as Column | undefined, place);
  };

  // dnd-kit is a step behind a quick flick, and may not report its end at all.
  const onPointer = useEffectEvent(({ type, clientX, clientY }: PointerEvent) => {
    if (!held.current?.isByPointer) return;
    const column = document
      .elementsFromPoint(clientX, clientY)
      .find((one) => one.hasAttribute("data-column"));
    const place = landing(held.current.card, column, clientY);
    if (type === "pointerup") drop(column?.getAttribute("data-column"), place);
    else if (place?.other !== beside?.other || place?.kind !== beside?.kind) setBeside(place);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["pointermove", "pointerup"] as const)
      window.addEventListener(type, onPointer, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  const context: DndContextProps = {
    sensors,
    collisionDetection,
    autoScroll: false,
    onDragStart: ({ active, activatorEvent }) => {
      const card = cardOf(active);
      held.current = card ? { card, isByPointer: !(activatorEvent instanceof KeyboardEvent) } : null;
      setDragged(card ?? null);
    },
    onDragCancel: release,
    onDragEnd: ({ over }) => drop(over?.id.toString()),
  };
  return { dragged, beside, context };
}

export function accessibility(lanes: ItemLane[]) {
  const where = (active: Active, over: Over | null) => {
    const card = cardOf(active);
    const lane = lanes.find(({ column }) => column === over?.id);
    const effect = card && effectOf(card, lane?.column);
    return (
      lane &&
      `${lane.title}. ${effect?.kind === "refused" ? effect.why : effect ? DROP_WORDS[effect.kind] : ""}`
    );
  };
  const announcements: Announcements = {
    onDragStart: ({ active }) => `Picked up ${cardOf(active)?.id}.`,
    onDragOver: ({ active, over }) => where(active, over),
    onDragEnd: () => "Dropped.",
    onDragCancel: () => "Put back.",
  };
  const draggable =
    "Enter opens this card. Space picks it up, the arrow keys choose a column, Space drops it and Escape puts it back. Alt with the up or down arrow moves it within its column.";
  return { announcements, screenReaderInstructions: { draggable } };
}
