import { useDraggable, useDroppable } from "@dnd-kit/core";
import { Ellipsis } from "lucide-react";
import { useEffect } from "react";
import { type BoardFilter, type Card, type Column, type Effect, type Lane, read } from "../../backend";
import { TakeOverDialog, useIsMine } from "../../components/approvals/leases";
import { Menu } from "../../components/controls";
import { number } from "../../components/format";
import { useMoves } from "../../components/moves";
import { PagedList } from "../../components/PagedList";
import { navigate, routeTo } from "../../components/route";
import { useWriting } from "../../components/writing/Writing";
import { CardFace } from "./CardFace";
import { DROP_WORDS } from "./dragging";

const WHEN_EMPTY: Partial<Record<Column, string>> = {
  "up-next": "Nothing is planned.",
  "in-progress": "Nothing is being worked on.",
  review: "A card comes here by itself when nothing stops its close.",
  done: "Drag a card here to close it.",
};

const MENU_WORDS = { start: "Start", close: "Close…", supersede: "Supersede…", "send-back": "Send back…" };

/** `effect` is what dropping the card that is being dragged would do here. */
export function BoardColumn({
  lane,
  filter,
  effect,
}: {
  lane: Lane;
  filter: BoardFilter;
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
        {title} <small>{number(count)}</small>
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
          query={(page) => read("cards", filter, column, page)}
          keyOf={(card: Card) => card.path}
        >
          {(card) => <DraggableCard card={card} lane={lane} />}
        </PagedList>
      )}
    </section>
  );
}

function DraggableCard({ card, lane }: { card: Card; lane: Lane }) {
  const moves = useMoves();
  const { ask } = useWriting();
  const isMine = useIsMine(card.lease);
  const { setNodeRef, node, attributes, listeners, isDragging } = useDraggable({
    // While the columns reload one by one, a card that has moved is briefly in two of them.
    id: `${lane.column}:${card.path}`,
    data: { card },
    attributes: { roleDescription: "card" },
  });
  const wasJustMoved = moves.lastMoved === card.path;
  useEffect(() => {
    if (wasJustMoved && document.activeElement === document.body)
      node.current?.focus({ preventScroll: true });
  }, [wasJustMoved, node]);

  const open = () => navigate(routeTo(card.path));
  const actions = lane.moves.flatMap(({ effect: { kind } }) =>
    kind === "refused" ? [] : { text: MENU_WORDS[kind], run: () => moves[kind](card) },
  );
  const { lease } = card;
  if (lease && !isMine)
    actions.push({ text: "Take over…", run: () => ask(<TakeOverDialog lease={lease} />) });
  return (
    <div className="card-slot">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: `attributes` makes it a button. */}
      <div
        ref={setNodeRef}
        className="card"
        data-sp={card.id}
        data-dragging={isDragging || undefined}
        {...attributes}
        {...listeners}
        onClick={open}
        onKeyDown={(event) => (event.key === "Enter" && !isDragging ? open() : listeners?.onKeyDown?.(event))}
      >
        <CardFace card={card} />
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
