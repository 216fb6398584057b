import { DndContext, DragOverlay } from "@dnd-kit/core";
import { type Column, type ItemFilter, type ItemLane, useRead } from "../../backend";
import { showToast } from "../../components/Toast";
import { EVERYTHING } from "../../entities/items/filter";
import { useMoves } from "../../entities/items/moves";
import { STAGE_PASS, useUses } from "../../entities/project/conventions";
import { shownId } from "../../entities/project/items";
import { BoardColumn } from "./BoardColumn";
import { CardContent } from "./CardContent";
import { accessibility, effectOf, useDragging } from "./dragging";
import { LandingContext, useReordering } from "./reordering";

/** Rarely looked at, so they share one narrow column. */
export const SET_ASIDE: Column[] = ["superseded", "other"];

/** The columns of the whole board, or of one swimlane. */
export function Columns({
  lanes,
  filter,
  isLane = false,
}: {
  lanes: ItemLane[];
  filter: ItemFilter;
  isLane?: boolean;
}) {
  const moves = useMoves();
  const reorder = useReordering();
  const { dragged, beside, context } = useDragging((card, column, place) => {
    if (place) return void reorder(card, place);
    const effect = effectOf(card, column);
    if (effect?.kind === "refused") {
      const title = lanes.find((lane) => lane.column === column)?.title;
      showToast({ tone: "info", title: `${shownId(card)} cannot go to “${title}”`, details: [effect.why] });
    } else if (effect) {
      moves[effect.kind](card);
    }
  });
  const column = (lane: ItemLane) => (
    <BoardColumn
      key={lane.column}
      lane={lane}
      filter={filter}
      effect={dragged && effectOf(dragged, lane.column)}
    />
  );
  const aside = lanes.filter((lane) => SET_ASIDE.includes(lane.column));
  // Only a stage-plan can be dropped there, and swimlanes keep their columns level with each other.
  const whole = useRead("itemLanes", EVERYTHING).data ?? [];
  const isInUse = whole.some((lane) => SET_ASIDE.includes(lane.column) && lane.count > 0);
  const keepsRoom = useUses(STAGE_PASS) || (isLane && isInUse);
  const shownAside = aside.filter((lane) => lane.count > 0 || (keepsRoom && lane.column === "superseded"));
  const isNarrow = !isLane && aside.every((lane) => lane.count === 0);
  return (
    <DndContext {...context} accessibility={accessibility(lanes)}>
      <LandingContext value={beside}>
        <div className="board">
          {lanes.filter((lane) => !aside.includes(lane)).map(column)}
          {shownAside.length > 0 && (
            <div className="board-aside" data-empty={isNarrow || undefined}>
              {shownAside.map(column)}
            </div>
          )}
        </div>
      </LandingContext>{" "}
      <DragOverlay dropAnimation={null}>
        {dragged && (
          <div className="card card-lifted">
            <CardContent card={dragged} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
