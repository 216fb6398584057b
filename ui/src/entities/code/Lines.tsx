import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode, useMemo, useState } from "react";
import type { CodeLine } from "../../backend";
import { Button } from "../../components/controls";
import { count } from "../../components/format";
import { useGradually } from "../../components/lists";
import { highlighted, joined, type Piece } from "./highlight";
import { rowsOf } from "./rows";

const LINES_AT_A_TIME = 1000;

interface Props {
  path: string;
  /** Names these very lines. */
  version: string;
  lines: CodeLine[];
  isSideBySide: boolean;
  onComment?(line: CodeLine): void;
  /** What stands under the line at a place. */
  below?(at: number): ReactNode;
}

export function Lines({ path, version, lines: all, isSideBySide, onComment, below }: Props) {
  const [limit, setLimit] = useState(LINES_AT_A_TIME);
  const lines = useMemo(() => all.slice(0, limit), [all, limit]);
  const pieces = useQuery({
    queryKey: ["highlight", version, all.length, limit],
    queryFn: () => highlighted(path, lines),
  }).data;
  const rows = useGradually(
    useMemo(() => rowsOf(lines, isSideBySide), [lines, isSideBySide]),
    200,
  );
  const cell = (at: number | undefined, side: number) => {
    const line = at === undefined ? undefined : lines[at];
    if (at === undefined || !line) return <div key={side} className="code-line" data-line="none" />;
    const number = isSideBySide && side === 0 ? line.old : (line.new ?? line.old);
    return (
      <Line key={side} {...{ line, number, onComment }} pieces={pieces?.[at] ?? joined(line.runs, [])} />
    );
  };
  return (
    <div className="code">
      {rows.map((places, index) => (
        <Fragment key={index}>
          {places.length === 1 ? cell(places[0], 1) : <div className="code-pair">{places.map(cell)}</div>}
          {below &&
            [...new Set(places)].map((at) => at !== undefined && <Fragment key={at}>{below(at)}</Fragment>)}
        </Fragment>
      ))}
      {all.length > limit && (
        <Button onClick={() => setLimit(limit + 2 * LINES_AT_A_TIME)}>
          Show more ({count(all.length - limit, "line")} left)
        </Button>
      )}
    </div>
  );
}

function Line({
  line,
  number,
  pieces,
  onComment,
}: { line: CodeLine; number: number | null; pieces: Piece[] } & Pick<Props, "onComment">) {
  const words = pieces.map(({ text, token, mark }, index) => {
    const Tag = mark === "added" ? "ins" : mark ? "del" : "span";
    return mark || token ? (
      <Tag key={index} data-token={token}>
        {text}
      </Tag>
    ) : (
      text
    );
  });
  return (
    <div className="code-line" data-line={line.kind}>
      {onComment && number !== null ? (
        <button
          type="button"
          className="code-number"
          aria-label={`Comment on line ${number}`}
          onClick={() => onComment(line)}
        >
          {number}
        </button>
      ) : (
        <span className="code-number">{number}</span>
      )}
      <code>{words}</code>
    </div>
  );
}
