import type { Chart, Progress } from "../../backend";
import { capitalised, count, day, number } from "../../components/format";
import { Panel } from "../../components/surfaces";
import { ClosedChart } from "../../entities/items/ClosedChart";
import { useProject } from "../../entities/project/context";
import { STAGE_PASS, useNoun, useUses } from "../../entities/project/conventions";

export function ProgressChart({ progress, chart }: { progress: Progress; chart: Chart | null }) {
  const { today } = useProject();
  const { one, many } = useNoun("item");
  const title = `${capitalised(many)} closed`;
  const closed = (progress.closed.at(-1)?.[1] ?? 0) + progress.undated;
  const tally = `${number(closed)} of ${number(progress.expected)}${useUses(STAGE_PASS) ? " expected" : ""}`;
  const undated =
    progress.undated > 0 &&
    `${count(progress.undated, `closed ${one} has`, `closed ${many} have`)} no date and cannot be shown on the chart.`;
  if (!chart) {
    return (
      <Panel title={title} aside={closed > 0 && tally}>
        <p className="soft">{undated || `The chart begins with the first closed ${one}.`}</p>
      </Panel>
    );
  }
  const { start, end, pace } = chart;
  const percent = chart.today / 10;
  return (
    <Panel title={title} aside={tally}>
      <ClosedChart label={`${title} since ${day(start, today)}: ${tally}`} chart={chart}>
        <small>{capitalised(day(start, today, "short"))}</small>
        {percent > 28 && percent < 62 && (
          <small className="chart-today" style={{ left: `${percent}%` }}>
            Today
          </small>
        )}
        <small>{end !== start && capitalised(day(end, today, "short"))}</small>
      </ClosedChart>
      <small className="detail">
        {pace && "The dashed line shows the pace needed to meet the deadline. "}
        {undated}
      </small>
    </Panel>
  );
}
