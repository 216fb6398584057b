import { DndContext, DragOverlay } from "@dnd-kit/core";
import type { BoardFilter, Column, Lane } from "../../backend";
import { useMoves } from "../../components/moves";
import { showToast } from "../../components/Toast";
import { BoardColumn } from "./BoardColumn";
import { CardFace } from "./CardFace";
import { accessibility, effectOf, useDragging } from "./dragging";

/** Rarely looked at, so they share one narrow column. */
const SET_ASIDE: Column[] = ["superseded", "other"];

/** The columns of the whole board, or of one swimlane. */
export function Columns({
  lanes,
  filter,
  isLane = false,
}: {
  lanes: Lane[];
  filter: BoardFilter;
  isLane?: boolean;
}) {
  const moves = useMoves();
  const { dragged, context } = useDragging((card, column) => {
    const effect = effectOf(lanes, card, column);
    if (effect?.kind === "refused") {
      const title = lanes.find((lane) => lane.column === column)?.title;
      showToast({ tone: "info", title: `${card.id} cannot go to “${title}”`, details: [effect.why] });
    } else if (effect) {
      moves[effect.kind](card);
    }
  });
  const column = (lane: Lane) => (
    <BoardColumn
      key={lane.column}
      lane={lane}
      filter={filter}
      effect={dragged && effectOf(lanes, dragged, lane.column)}
    />
  );
  const aside = lanes.filter((lane) => SET_ASIDE.includes(lane.column));
  // Swimlanes keep their columns level with each other.
  const isNarrow = !isLane && aside.every((lane) => lane.count === 0);
  return (
    <DndContext {...context} accessibility={accessibility(lanes)}>
      <div className="board">
        {lanes.filter((lane) => !aside.includes(lane)).map(column)}
        <div className="board-aside" data-empty={isNarrow || undefined}>
          {aside.filter((lane) => lane.count > 0 || lane.column === "superseded").map(column)}
        </div>
      </div>
      <DragOverlay dropAnimation={null}>
        {dragged && (
          <div className="card card-lifted">
            <CardFace card={dragged} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
