import { useState } from "react";
import type { Part, SectionDiff } from "../../backend";
import { count } from "../../components/format";
import { useGradually } from "../../components/lists";
import { Blocks } from "../../entities/markdown/Blocks";
import { type Layout, PlanPart } from "./PlanPart";

const PLAIN = { bold: false, italic: false, struck: false, code: false };
const OPENING = [{ text: "Top of the file", style: PLAIN, link: null, mark: null }];

/** Each stretch of sections whose words are unchanged folds to one line. */
export function ChangedSections({ sections, layout }: { sections: SectionDiff[]; layout: Layout }) {
  const stretches = inStretches(sections);
  const drawn = useGradually(stretches, 20).map((stretch, index) =>
    isUnchanged(stretch[0]) ? (
      <Folded key={index} sections={stretch} />
    ) : (
      <PlanPart key={index} part={asPart(stretch[0])} index={index} layout={layout} isFolded={false} />
    ),
  );
  return (
    <div className="spec-text" data-layout={layout}>
      {sections.every(isUnchanged) && <p className="soft">The two versions have the same text.</p>}
      {drawn}
    </div>
  );
}

export function WholeText({ sections }: { sections: SectionDiff[] }) {
  const blocks = sections.flatMap(({ level, title, blocks, new_line }) =>
    level === 0
      ? blocks
      : [
          { line: new_line ?? 0, mark: null, content: { kind: "heading" as const, level, text: title } },
          ...blocks,
        ],
  );
  return (
    <div className="prose">
      <Blocks blocks={blocks} />
    </div>
  );
}

function Folded({ sections }: { sections: SectionDiff[] }) {
  const [isOpen, setOpen] = useState(false);
  const moved = sections.filter(({ change }) => change === "moved").length;
  return (
    <details className="part" data-change="same" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {count(sections.length, "unchanged section")}
        {moved > 0 && `, ${moved} of them moved or renumbered`}
      </summary>
      {isOpen && <WholeText sections={sections} />}
    </details>
  );
}

type Stretch = [SectionDiff, ...SectionDiff[]];

/** A changed section stands alone. */
function inStretches(sections: SectionDiff[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const section of sections) {
    const last = stretches.at(-1);
    if (last && isUnchanged(last[0]) && isUnchanged(section)) last.push(section);
    else stretches.push([section]);
  }
  return stretches;
}

function isUnchanged({ change }: SectionDiff): boolean {
  return change === "same" || change === "moved";
}

function asPart({ change, level, title, blocks }: SectionDiff): Part {
  return { kind: "other", id: null, was: null, change, title: level === 0 ? OPENING : title, blocks };
}
