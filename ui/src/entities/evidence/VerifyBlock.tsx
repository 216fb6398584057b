import "./VerifyBlock.css";

import type { ReactNode } from "react";
import type { Grouping, Recount, Verify, VerifyCheck, VerifyFault } from "../../backend";
import { Explained } from "../../components/Explained";
import { number } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { type Tone, ToneIcon } from "../../components/surfaces";
import { linkToFile } from "../files/links";
import { useFocus } from "../markdown/context";
import { useRecounts } from "./recounts";

interface Props {
  /** The file that the block is in. */
  path: string;
  block: Verify;
  /** Runs when a link in it is followed. */
  onFollow?(): void;
  children?: ReactNode;
}

/** A verify block with its verdict, its arithmetic, and how far it was checked. */
export function VerifyBlock({ path, block, onFollow, children }: Props) {
  const recount = useRecounts(path).find(({ line }) => line === block.line);
  const tone = toneOf(block, recount);
  const focus = useFocus<HTMLDivElement>(block.line, block.last_line);
  return (
    <div className="verify" data-verify={block.state} data-tone={tone} {...focus}>
      <div className="verify-verdict marked-line">
        <ToneIcon tone={tone} />
        <strong className="grow">{block.headline}</strong>
        <small>
          <Explained>Evidence</Explained>
        </small>
      </div>
      <div className="verify-body">
        {block.groupings.map((grouping, index) => (
          <Arithmetic
            key={index}
            grouping={grouping}
            isLabelled={block.groupings.length > 1}
            isGood={tone === "ok"}
          />
        ))}
        {block.notes.map((note) => (
          <small key={note}>{note}</small>
        ))}
        {recount && block.total !== null && <Extent recount={recount} path={path} onFollow={onFollow} />}
        {children}
      </div>
    </div>
  );
}

/** Green is only for items that were counted again, with no failure among them. */
function toneOf({ state }: Verify, recount: Recount | undefined): Tone {
  if (state === "mismatch") return "bad";
  if (state === "incomplete" || recount?.failures) return "warn";
  return state === "ok" && recount?.checked.includes("recount") ? "ok" : "plain";
}

const CHECKS: Record<VerifyCheck, string> = {
  sums: "added up the counts",
  recount: "counted the items again",
  samples: "looked for the samples among them",
};

function Extent({ recount, path, onFollow }: { recount: Recount } & Pick<Props, "path" | "onFollow">) {
  const { checked, obstacle, faults } = recount;
  const done = new Intl.ListFormat("en-GB").format(
    checked.map((check) => (check === "samples" && obstacle ? "looked for the samples" : CHECKS[check])),
  );
  return (
    <div data-checked={checked.join(" ")}>
      <small className="detail">
        {done && `Baton ${done}. `}
        {obstacle && `This file was not recounted, because ${obstacle}. `}
        {recount.path && (
          <>
            The items are in{" "}
            <Link {...linkToFile(recount.path)} onClickCapture={onFollow}>
              {recount.path.split("/").at(-1)}
            </Link>
            .
          </>
        )}
      </small>
      <div className="row wrap">
        {faults
          .filter(({ lines }) => lines.length > 0)
          .slice(0, 5)
          .map((fault, index) => (
            <Link
              key={index}
              className="plain-link"
              data-fault={fault.kind}
              title={fault.message}
              onClickCapture={onFollow}
              {...linkToFile(recount.path ?? path, fault.lines[0])}
            >
              {invitation(fault)}
            </Link>
          ))}
      </div>
    </div>
  );
}

function invitation({ kind, lines }: VerifyFault): string {
  if (kind === "total") return "Show where items are missing";
  if (kind === "repeated") return "Show the repeated item";
  if (kind === "sample") return "Show the sample’s item";
  if (kind === "sum") return "Show the totals row";
  return lines.length === 1 ? "Show the affected item" : "Show the affected items";
}

function Arithmetic({
  grouping,
  isLabelled,
  isGood,
}: {
  grouping: Grouping;
  isLabelled: boolean;
  isGood: boolean;
}) {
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
          <strong className="toned" data-tone={outcome === "off" ? "bad" : isGood ? "ok" : "plain"}>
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
