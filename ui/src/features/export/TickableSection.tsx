import { RotateCcw } from "lucide-react";
import { useState } from "react";
import type { ReportCell, ReportLine, ReportSection } from "../../backend";
import { IconButton } from "../../components/controls";
import { count, number } from "../../components/format";
import { InPlace } from "../../components/InPlace";
import { ProgressBar, Tag } from "../../components/surfaces";
import { ClosedChart } from "../../entities/items/ClosedChart";
import { textOf } from "../../entities/markdown/role";
import type { Clients } from "./clients";

/** The lines that Baton leaves out by itself are folded away. Those that the lead unticks stay in place. */
export function TickableSection({ section, clients }: { section: ReportSection; clients: Clients }) {
  const { key, title, is_shown, lines, more } = section;
  const [isUnfolded, setUnfolded] = useState(false);
  if (lines.length === 0) return null;
  const isFolded = (line: ReportLine) =>
    !line.is_shown && !line.has_failed && !(line.key in clients.current.shown);
  const folded = lines.filter(isFolded).length;
  const listed = is_shown ? lines.filter((line) => isUnfolded || !isFolded(line)) : [];
  const draw = (line: ReportLine, index: number) => (
    <Line key={`${line.key} ${index}`} line={line} clients={clients} />
  );
  const figures = listed.filter(({ look }) => look.kind === "figure");
  const isEmpty = !is_shown || !lines.some((line) => line.is_shown);
  return (
    <section className="report-section" data-section={key} data-is-left-out={isEmpty || undefined}>
      <div className="report-line">
        <Tick name={key} label={textOf(title.runs)} isShown={is_shown} clients={clients} />
        <h2 className="grow">
          <Cell cell={title} clients={clients} />
        </h2>
        {isEmpty && <small>{is_shown ? "Left out until you add a line" : "Not in the report"}</small>}
      </div>
      {listed.filter((line) => !figures.includes(line)).map(draw)}
      {figures.length > 0 && <div className="export-figures">{figures.map(draw)}</div>}
      {is_shown && more > 0 && <p>And {number(more)} more.</p>}
      {is_shown && folded > 0 && (
        <button
          type="button"
          className="text-button"
          data-action="unfold"
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {isUnfolded ? "Hide the lines that are left out" : `Show ${count(folded, "line")} that you can add`}
        </button>
      )}
    </section>
  );
}

function Line({ line, clients }: { line: ReportLine; clients: Clients }) {
  const { key, look, cells, is_shown, has_failed } = line;
  const [first, ...rest] = cells.map((cell, at) => (
    <div key={cell.key} className="report-cell">
      {look.kind === "figure" && at === 0 ? textOf(cell.runs) : <Cell cell={cell} clients={clients} />}
    </div>
  ));
  return (
    <div className="report-line" data-line={key} data-is-left-out={!is_shown || undefined}>
      <Tick
        name={key}
        label={cells.map(({ runs }) => textOf(runs)).join(" ")}
        isShown={is_shown}
        clients={clients}
      />
      <div
        className="grow"
        data-look={look.kind}
        data-tone={look.kind === "figure" && look.is_bad ? "bad" : undefined}
      >
        {look.kind === "chart" && (
          <ClosedChart label="Chart of the progress" chart={look.chart}>
            <small>{look.from}</small>
            <small>{look.to}</small>
          </ClosedChart>
        )}
        {first}
        {look.kind === "bar" && <ProgressBar percent={look.percent} />}
        {rest}
      </div>
      {has_failed && (
        <Tag tone="warn" hasIcon>
          Failed check
        </Tag>
      )}
    </div>
  );
}

export function Tick({
  name,
  label,
  isShown,
  clients: { current, change },
}: {
  name: string;
  label: string;
  isShown: boolean;
  clients: Clients;
}) {
  return (
    <input
      type="checkbox"
      aria-label={`Include: ${label}`}
      checked={current.shown[name] ?? isShown}
      onChange={({ target }) => change({ shown: { ...current.shown, [name]: target.checked } })}
    />
  );
}

function Cell({
  cell: { key, runs, version, is_reworded },
  clients: { current, change },
}: {
  cell: ReportCell;
  clients: Clients;
}) {
  const { [key]: _, ...others } = current.wording;
  const reword = (text: string) =>
    change({ wording: text ? { ...others, [key]: { version, text } } : others });
  if (textOf(runs) === "") return null;
  return (
    <>
      <InPlace label="Reword this" value={textOf(runs)} onChange={reword}>
        {runs.map(({ text, style }, index) => (style.bold ? <strong key={index}>{text}</strong> : text))}
      </InPlace>
      {is_reworded && (
        <IconButton icon={RotateCcw} label="Restore the original wording" onClick={() => reword("")} />
      )}
    </>
  );
}
