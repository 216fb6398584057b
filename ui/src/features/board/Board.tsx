import "./Board.css";

import { DndContext, DragOverlay } from "@dnd-kit/core";
import { Columns3 } from "lucide-react";
import { type Column, type Lane, useRead } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { useMoves } from "../../components/project";
import { Empty, Page } from "../../components/surfaces";
import { showToast } from "../../components/Toast";
import { BoardColumn } from "./BoardColumn";
import { CardFace } from "./CardFace";
import { accessibility, effectOf, useDragging } from "./dragging";

/** Rarely looked at, so they share one narrow column. */
const SET_ASIDE: Column[] = ["superseded", "other"];

export function Board() {
  const hint = <small>Drag a card to move it on. With the keyboard: Space, the arrows, Space.</small>;
  return (
    <Page title="Board" actions={hint}>
      <Loaded query={useRead("lanes")}>
        {(lanes) =>
          lanes.some((lane) => lane.count > 0) ? (
            <Columns lanes={lanes} />
          ) : (
            <Empty icon={Columns3} title="No stage-plans yet">
              Each session of work gets a card here, as soon as its file is written to the stage-plan folder.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Columns({ lanes }: { lanes: Lane[] }) {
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
    <BoardColumn key={lane.column} lane={lane} effect={dragged && effectOf(lanes, dragged, lane.column)} />
  );
  const aside = lanes.filter((lane) => SET_ASIDE.includes(lane.column));
  return (
    <DndContext {...context} accessibility={accessibility(lanes)}>
      <div className="board">
        {lanes.filter((lane) => !aside.includes(lane)).map(column)}
        <div className="board-aside" data-empty={aside.every((lane) => lane.count === 0) || undefined}>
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
