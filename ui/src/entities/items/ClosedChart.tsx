import type { ReactNode } from "react";
import type { Chart } from "../../backend";
import { StepChart } from "../../components/Chart";

/** Core's chart, whose box is 1,000 by 1,000. */
export function ClosedChart({ chart, ...rest }: { chart: Chart; label: string; children: ReactNode }) {
  const path = (points: [number, number][]) => `M${points.map(([x, y]) => `${x / 10} ${y / 10}`).join("L")}`;
  const pace = chart.pace && path([[0, 1000], chart.pace]);
  return <StepChart top={chart.top} steps={path(chart.line)} pace={pace} {...rest} />;
}
