import { useDraggable, useDroppable } from "@dnd-kit/core";
import { useNavigate } from "@tanstack/react-router";
import { Ellipsis } from "lucide-react";
import { type KeyboardEvent, useContext, useEffect } from "react";
import {
  type Column,
  type Effect,
  type ItemCard,
  type ItemFilter,
  type ItemLane,
  may,
  read,
} from "../../backend";
import { Menu, type MenuItem } from "../../components/controls";
import { Explained } from "../../components/Explained";
import { number } from "../../components/format";
import { PagedList } from "../../components/PagedList";
import { useIsPhone } from "../../components/phone";
import { linkToItem } from "../../entities/files/links";
import { useMoves, useMovesOf } from "../../entities/items/moves";
import { TakeOverDialog, useIsMine } from "../../entities/leases/Holder";
import { isClosed, isStagePlan } from "../../entities/project/items";
import { useWriting } from "../../entities/writing/Writing";
import { CardContent } from "./CardContent";
import { DROP_WORDS } from "./dragging";
import { LandingContext, step, useReordering } from "./reordering";

const WHEN_EMPTY: Partial<Record<Column, string>> = {
  "up-next": "Nothing is planned.",
  "in-progress": "Nothing is being worked on.",
  review: "A card moves here automatically when it is ready to be closed.",
  done: "No card has been closed yet. Drag one here, or choose Close in its menu.",
};

/** `effect` is what dropping the card that is being dragged would do here. */
export function BoardColumn({
  lane,
  filter,
  effect,
}: {
  lane: ItemLane;
  filter: ItemFilter;
  effect: Effect | null | undefined;
}) {
  const { column, title, count } = lane;
  const { setNodeRef, isOver } = useDroppable({ id: column });
  const welcome = effect ? (effect.kind === "refused" ? "no" : "yes") : undefined;
  return (
    <section
      ref={setNodeRef}
      className="column"
      aria-label={title}
      data-column={column}
      data-welcome={welcome}
      data-over={isOver || undefined}
    >
      <h2>
        {" "}
        <Explained>{title}</Explained> <small>{number(count)}</small>
      </h2>
      {effect && isOver && (
        <p className="drop-hint">{effect.kind === "refused" ? effect.why : DROP_WORDS[effect.kind]}</p>
      )}
      {count === 0 ? (
        <small className="column-empty">{WHEN_EMPTY[column]}</small>
      ) : (
        <PagedList
          label={title}
          count={count}
          rowHeight={104}
          query={(page) => read("itemCards", filter, column, page)}
          keyOf={(card: ItemCard) => card.key}
        >
          {(card) => <DraggableCard card={card} lane={lane} />}
        </PagedList>
      )}
    </section>
  );
}

function DraggableCard({ card, lane }: { card: ItemCard; lane: ItemLane }) {
  const navigate = useNavigate();
  const moves = useMoves();
  const { openDialog } = useWriting();
  const isMine = useIsMine(card.lease);
  const { setNodeRef, node, attributes, listeners, isDragging } = useDraggable({
    // While the columns reload one by one, a card that has moved is briefly in two of them.
    id: `${lane.column}:${card.key}`,
    data: { card },
    attributes: { roleDescription: "card" },
  });
  // A phone shows one column at a time, and a card's menu has all its moves.
  const canDrag = !useIsPhone() && may("closeItem");
  const wasJustMoved = moves.lastMoved === card.key;
  useEffect(() => {
    if (wasJustMoved && document.activeElement === document.body)
      node.current?.focus({ preventScroll: true });
  }, [wasJustMoved, node]);

  const open = () => navigate(linkToItem(card.key));
  const actions: MenuItem[] = useMovesOf(card);
  const reorder = useReordering();
  const landing = useContext(LandingContext);
  const shift = (direction: "up" | "down") => {
    const place = isClosed(card) || !may("reorderItem") ? null : step(node.current, direction);
    return place && reorder(card, place);
  };
  const onKeyDown = async (event: KeyboardEvent) => {
    if (event.key === "Enter" && !isDragging) return open();
    if (!event.altKey || !["ArrowUp", "ArrowDown"].includes(event.key))
      return canDrag && listeners?.onKeyDown?.(event);
    event.preventDefault();
    await shift(event.key === "ArrowUp" ? "up" : "down");
    node.current?.focus();
  };
  if (!isClosed(card) && lane.count > 1 && may("reorderItem"))
    actions.push(
      { text: "Move to the top", run: () => reorder(card, { kind: "first" }) },
      { text: "Move up", run: () => shift("up") },
      { text: "Move down", run: () => shift("down") },
      { text: "Sort it by priority again", run: () => reorder(card, { kind: "by-priority" }) },
    );
  const { lease } = card;
  if (lease && !isMine)
    actions.push({
      needs: "takeOver" as const,
      text: "Take over…",
      run: () => openDialog(<TakeOverDialog lease={lease} />),
    });
  return (
    <div
      className="card-slot"
      data-landing={landing?.other === card.key ? landing.kind : undefined}
      data-has-menu={actions.length > 0 || undefined}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: `attributes` makes it a button. */}
      <div
        ref={setNodeRef}
        className="card"
        data-item={card.key}
        data-sp={isStagePlan(card.key) ? card.id : undefined}
        data-dragging={isDragging || undefined}
        {...attributes}
        {...(canDrag && listeners)}
        onClick={open}
        onKeyDown={onKeyDown}
      >
        <CardContent card={card} />
      </div>
      {actions.length > 0 && (
        <Menu
          icon={Ellipsis}
          label={`Actions for ${card.id}`}
          items={[{ text: "Open", run: open }, ...actions]}
        />
      )}
    </div>
  );
}
