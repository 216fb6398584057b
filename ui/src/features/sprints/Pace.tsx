import { Fragment } from "react";
import type { SprintView } from "../../backend";
import { StepChart } from "../../components/Chart";
import { capitalised, count, moment, number } from "../../components/format";
import { Panel } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { chart } from "./chart";

/** Whatever the file says of its progress over time, its size and its speed. */
export function Pace({ view: { row, sprint, start, completions } }: { view: SprintView }) {
  const { today } = useProject();
  const { estimated_days, estimated_total_loc, actual_total_loc, target_loc_per_day, actual_loc_per_day } =
    sprint.velocity;
  const drawing = chart(start, completions, row.total, estimated_days);
  const hasSize = estimated_total_loc !== null || actual_total_loc !== null;
  const hasSpeed = target_loc_per_day !== null || actual_loc_per_day !== null;
  return (
    <>
      {drawing && start && (
        <Panel title="Milestones passed">
          <StepChart label={`${row.done} of ${row.total} milestones passed`} {...drawing}>
            <small>{capitalised(moment(start, today))}</small>
            <small>{capitalised(moment(drawing.end, today))}</small>
          </StepChart>
          <small className="detail">
            {drawing.pace && "The dashed line is the estimate. "}
            {completions.length < row.done &&
              `${count(row.done - completions.length, "milestone has", "milestones have")} no date and cannot be shown on the chart.`}
          </small>
        </Panel>
      )}
      {(hasSize || hasSpeed) && (
        <Panel title="Estimate and actual" aside={estimated_days !== null && count(estimated_days, "day")}>
          {hasSize && (
            <div className="item">
              Lines of code
              <EstimateBars unit="lines" planned={estimated_total_loc} actual={actual_total_loc} />
            </div>
          )}
          {hasSpeed && (
            <div className="item">
              Lines a day
              <EstimateBars unit="lines a day" planned={target_loc_per_day} actual={actual_loc_per_day} />
            </div>
          )}
        </Panel>
      )}
    </>
  );
}

interface EstimateBarsProps {
  unit: string;
  planned: number | null;
  actual: number | null;
  /** What a full bar stands for. */
  most?: number;
}

export function EstimateBars({ unit, planned, actual, most }: EstimateBarsProps) {
  const full = most || Math.max(planned ?? 0, Math.abs(actual ?? 0), 1);
  const bars = [
    ["Estimate", planned, "plain"],
    ["Actual", actual, "info"],
  ] as const;
  return (
    <div className="comparison" title={capitalised(unit)}>
      {bars.map(([label, value, tone]) => (
        <Fragment key={label}>
          <small>{label}</small>
          <div className="bar" data-tone={tone}>
            {value !== null && <span style={{ width: `${(100 * Math.abs(value)) / full}%` }} />}
          </div>
          <small>{value === null ? "not given" : number(value)}</small>
        </Fragment>
      ))}
    </div>
  );
}
