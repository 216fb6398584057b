import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useContext, useState } from "react";
import { type Row, read, type Table } from "../../backend";
import { IconButton } from "../../components/controls";
import { number } from "../../components/format";
import { RenderingContext, useFocus, useShown } from "./context";
import { Runs } from "./Runs";

const FEW = 6;
const MANY = 100;

/** A long table is shown a few rows at a time, so that what comes after it stays in sight. */
export function DataTable({
  table,
  line,
  isAlone = false,
}: {
  table: Table;
  line: number;
  isAlone?: boolean;
}) {
  const { path } = useContext(RenderingContext);
  return path && table.rows.length < table.row_count ? (
    <LongTable {...{ path, table, line, isAlone }} />
  ) : (
    <Grid table={table} rows={table.rows} />
  );
}

function LongTable({
  path,
  table,
  line,
  isAlone,
}: {
  path: string;
  table: Table;
  line: number;
  isAlone: boolean;
}) {
  const { focus } = useContext(RenderingContext);
  const [size, setSize] = useState(isAlone ? MANY : FEW);
  const [turned, setTurned] = useState<{ page: number; since: typeof focus }>();
  const wanted =
    focus?.line !== undefined && line < focus.line && focus.line <= table.last_line ? focus.line : null;
  const request = {
    path,
    table_line: line,
    page_size: size,
    page: turned?.page ?? 0,
    with_line: turned && turned.since === focus ? null : wanted,
  };
  const { data } = useQuery({ ...read("tableRows", request), placeholderData: keepPreviousData });

  const { page, rows } = data ?? { page: 0, rows: table.rows.slice(0, size) };
  const turnTo = (next: number) => setTurned({ page: next, since: focus });
  const resize = (next: number) => {
    setSize(next);
    turnTo(Math.floor((page * size) / next));
  };
  const last = Math.min(table.row_count, (page + 1) * size);
  return (
    <div>
      <Grid table={table} rows={rows} />
      <div className="row pager">
        <small>
          Rows {number(page * size + 1)}–{number(last)} of {number(table.row_count)}
        </small>
        <IconButton
          isRepeatable
          icon={ChevronLeft}
          label="Previous rows"
          disabled={page === 0}
          onClick={() => turnTo(page - 1)}
        />
        <IconButton
          isRepeatable
          icon={ChevronRight}
          label="Next rows"
          disabled={last === table.row_count}
          onClick={() => turnTo(page + 1)}
        />
        <span className="grow" />
        {!isAlone && (
          <button type="button" className="text-button" onClick={() => resize(size === FEW ? MANY : FEW)}>
            {size === FEW ? "Show more rows" : "Show fewer rows"}
          </button>
        )}
      </div>
    </div>
  );
}

function Grid({ table, rows }: { table: Table; rows: Row[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table has to scroll by keyboard too.
    <div className="table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {table.head.map((cell, column) => (
              <th key={column} scope="col">
                <Runs runs={cell} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {useShown(rows).map((row, index) => (
            <TableRow key={index} row={row} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function TableRow({ row }: { row: Row }) {
  return (
    <tr {...useFocus<HTMLTableRowElement>(row.line)}>
      {row.cells.map((cell, column) => (
        // A short cell, such as an ID, is not broken at its hyphen.
        <td
          key={column}
          className={cell.reduce((length, run) => length + run.text.length, 0) < 16 ? "nowrap" : undefined}
        >
          <Runs runs={cell} />
        </td>
      ))}
    </tr>
  );
}
