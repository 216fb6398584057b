import "./Chart.css";

import type { ReactNode } from "react";
import { number } from "./format";

interface Props {
  label: string;
  /** The count at the top of the axis. */
  top: number;
  /** Paths in a box of 100 by 100, with y running downwards. */
  steps: string;
  pace: string | null;
  /** The labels along the bottom. */
  children: ReactNode;
}

/** A count that grows over time, beside the pace that was planned. */
export function StepChart({ label, top, steps, pace, children }: Props) {
  return (
    <div className="chart" role="img" aria-label={label}>
      <div className="chart-counts">
        {[top, top / 2, 0].map((value) => (
          <small key={value}>{number(value)}</small>
        ))}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path className="chart-grid" d="M0 0H100M0 50H100M0 100H100" />
        {pace && <path className="chart-pace" d={pace} />}
        <path className="chart-steps" d={steps} />
      </svg>
      <div className="chart-days">{children}</div>
    </div>
  );
}
