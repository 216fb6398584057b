import "./VerifyBlock.css";

import type { ReactNode } from "react";
import type { Grouping, Verify } from "../../backend";
import { number } from "../format";
import { useFocus } from "../markdown/context";
import { ToneIcon } from "../surfaces";
import { VERIFY_TONES } from "./VerifyTag";

/** A verify block with its verdict and its arithmetic. */
export function VerifyBlock({ block, children }: { block: Verify; children?: ReactNode }) {
  const tone = VERIFY_TONES[block.state];
  const focus = useFocus<HTMLDivElement>(block.line, block.last_line);
  return (
    <div className="verify" data-verify={block.state} data-tone={tone} {...focus}>
      <div className="verify-verdict marked-line">
        <ToneIcon tone={tone} />
        <strong className="grow">{block.headline}</strong>
        <small>Verify block</small>
      </div>
      <div className="verify-body">
        {block.groupings.map((grouping, index) => (
          <Arithmetic key={index} grouping={grouping} isLabelled={block.groupings.length > 1} />
        ))}
        {block.notes.map((note) => (
          <small key={note}>{note}</small>
        ))}
        {children}
      </div>
    </div>
  );
}

function Arithmetic({ grouping, isLabelled }: { grouping: Grouping; isLabelled: boolean }) {
  const { label, buckets, sum, expected, outcome } = grouping;
  const lost = outcome === "off" && expected !== null ? Math.max(0, expected - sum) : 0;
  const shade = (index: number) => 1 - (0.75 * index) / Math.max(buckets.length - 1, 2);
  return (
    <div>
      {isLabelled && <small>{label}</small>}
      <div className="sum">
        {buckets.map((bucket, index) => (
          <span key={index}>
            {index > 0 && "+ "}
            {number(bucket.count)} <small>{bucket.name}</small>{" "}
          </span>
        ))}
        <span className="nowrap">
          ={" "}
          <strong className="toned" data-tone={{ "adds-up": "ok", off: "bad", unclear: "plain" }[outcome]}>
            {number(sum)}
          </strong>
          {expected !== null && (
            <span className="soft">
              {sum === expected ? ", as stated" : ` of ${number(expected)} stated`}
            </span>
          )}
        </span>
      </div>
      <div className="bar" data-tone="info" aria-hidden>
        {buckets.map(
          (bucket, index) =>
            bucket.count > 0 && (
              <span key={index} title={bucket.name} style={{ flex: bucket.count, opacity: shade(index) }} />
            ),
        )}
        {lost > 0 && <span data-tone="bad" title="Unaccounted for" style={{ flex: lost }} />}
      </div>
    </div>
  );
}
