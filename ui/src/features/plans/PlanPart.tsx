import { memo, type ReactNode } from "react";
import type { Part } from "../../backend";

import { useGradually } from "../../components/lists";
import { CHANGE_TONES, ChangeTag } from "../../entities/changes/ChangeTag";
import { Blocks } from "../../entities/markdown/Blocks";
import { type Rendering, RenderingContext } from "../../entities/markdown/context";
import { Runs } from "../../entities/markdown/Runs";

export type Layout = "inline" | "side-by-side";

export const LAYOUTS = [
  { value: "inline" as const, text: "Inline" },
  { value: "side-by-side" as const, text: "Side by side" },
];

const OLD_SIDE: Rendering = { without: "added" };
const NEW_SIDE: Rendering = { without: "removed" };

export function partElementId(index: number): string {
  return `plan-part-${index}`;
}

interface Props {
  layout: Layout;
  isFolded: boolean;
}

export function Parts({ parts, ...shared }: Props & { parts: Part[] }) {
  return useGradually(parts, 40).map((part, index) => (
    <PlanPart key={index} part={part} index={index} {...shared} />
  ));
}

/** A section or stage of the diff. One whose words are unchanged folds to a line, unless it is the goal. */
export const PlanPart = memo(function PlanPart({
  part,
  index,
  layout,
  isFolded,
}: Props & { part: Part; index: number }) {
  const { change, id, was, title, blocks, kind } = part;
  if (isFolded && kind !== "goal" && (change === "same" || change === "moved")) {
    return (
      <details className="part" id={partElementId(index)} data-change={change}>
        <summary>
          {id} <Runs runs={title} /> ·{" "}
          {was
            ? `was ${was}, otherwise unchanged`
            : change === "moved"
              ? "moved, otherwise unchanged"
              : "unchanged"}
        </summary>
        <div className="prose">
          <Blocks blocks={blocks} />
        </div>
      </details>
    );
  }
  const heading = (number: string | null, isTagged: boolean) => (
    <h2>
      {number} <Runs runs={title} />{" "}
      {isTagged && change !== "same" && (kind === "stage" || change !== "changed") && (
        <ChangeTag change={change} />
      )}{" "}
      {isTagged && was && <small>was {was}</small>}
    </h2>
  );
  return (
    <section className="part" id={partElementId(index)} data-change={change} data-tone={CHANGE_TONES[change]}>
      {layout === "inline" ? (
        <div className="prose">
          {heading(id, true)}
          <Blocks blocks={blocks} />
        </div>
      ) : (
        <>
          <Sides
            old={change !== "added" && heading(was ?? id, change === "removed")}
            current={change !== "removed" && heading(id, true)}
          />
          {blocks.map((block, row) => (
            <Sides key={row} old={<Blocks blocks={[block]} />} current={<Blocks blocks={[block]} />} />
          ))}
        </>
      )}
    </section>
  );
});

/** One row for each block keeps the two versions level. */
function Sides({ old, current }: { old: ReactNode; current: ReactNode }) {
  return (
    <div className="sides">
      <div className="prose" data-side="old">
        <RenderingContext value={OLD_SIDE}>{old}</RenderingContext>
      </div>
      <div className="prose" data-side="new">
        <RenderingContext value={NEW_SIDE}>{current}</RenderingContext>
      </div>
    </div>
  );
}
