import { useNavigate } from "@tanstack/react-router";
import type { Column, ItemFilter, ItemLane } from "../../backend";
import { number } from "../../components/format";
import { BoardColumn } from "./BoardColumn";
import { SET_ASIDE } from "./Columns";

/** Without a choice, it is the first of these that has cards. */
const BY_INTEREST: Column[] = ["review", "in-progress", "up-next", "done"];

/** The board on a phone: one column, and below it, where the thumb is, a button for each. */
export function OneColumn({
  lanes,
  filter,
  chosen,
}: {
  lanes: ItemLane[];
  filter: ItemFilter;
  chosen?: string;
}) {
  const navigate = useNavigate({ from: "/board" });
  const offered = lanes.filter(({ column, count }) => count > 0 || !SET_ASIDE.includes(column));
  const withCards = BY_INTEREST.find((one) => lanes.some(({ column, count }) => column === one && count > 0));
  const shown =
    [chosen, withCards].flatMap((one) => offered.find(({ column }) => column === one) ?? [])[0] ?? offered[0];
  return (
    <>
      <div className="board">
        {shown && <BoardColumn key={shown.column} lane={shown} filter={filter} effect={null} />}
      </div>
      <fieldset className="segmented column-buttons" aria-label="Column">
        {offered.map(({ column, title, count }) => (
          <button
            key={column}
            type="button"
            aria-pressed={column === shown?.column}
            onClick={() => navigate({ search: (now) => ({ ...now, column }), replace: true })}
          >
            <strong>{number(count)}</strong> {title}
          </button>
        ))}
      </fieldset>
    </>
  );
}
