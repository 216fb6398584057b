import "./prose.css";

import { Square, SquareCheck } from "lucide-react";
import { memo, useContext } from "react";
import type { Block, Item } from "../../backend";
import { useGradually } from "../../components/lists";
import { RenderingContext, useFocus, useShown } from "./context";
import { DataTable } from "./DataTable";
import { Runs } from "./Runs";

const HEADINGS = ["h2", "h2", "h3", "h4", "h5", "h6"] as const;

export function Blocks({ blocks }: { blocks: Block[] }) {
  return useGradually(useShown(blocks), 150).map((block, index) => <OneBlock key={index} block={block} />);
}

const OneBlock = memo(function OneBlock({ block: { content, line } }: { block: Block }) {
  const focus = useFocus<HTMLParagraphElement>(line);
  switch (content.kind) {
    case "heading": {
      const Heading = HEADINGS[content.level - 1] ?? "h6";
      return (
        <Heading {...focus}>
          <Runs runs={content.text} />
        </Heading>
      );
    }
    case "paragraph":
      return (
        <p {...focus}>
          <Runs runs={content.text} />
        </p>
      );
    case "list":
      return <List start={content.start} items={content.items} />;
    case "quote":
      return (
        <blockquote>
          <Blocks blocks={content.blocks} />
        </blockquote>
      );
    case "code":
      return (
        <pre>
          <Runs runs={content.text.map((run) => ({ ...run, style: { ...run.style, code: true } }))} />
        </pre>
      );
    case "table":
      return <DataTable table={content.table} line={line} />;
    case "rule":
      return <hr />;
  }
});

function List({ start, items }: { start: number | null; items: Item[] }) {
  const rendered = useShown(items).map((item, index) => (
    <li key={index} className={item.checked === null ? undefined : "task"}>
      {item.checked !== null && <TaskCheckbox item={item} />}
      <Blocks blocks={item.blocks} />
    </li>
  ));
  return start === null ? <ul>{rendered}</ul> : <ol start={start}>{rendered}</ol>;
}

function TaskCheckbox({ item: { line, checked, blocks } }: { item: Item }) {
  const { ticking } = useContext(RenderingContext);
  if (!ticking || ticking.fixed.includes(line)) {
    const Icon = checked ? SquareCheck : Square;
    return <Icon size={16} role="img" aria-label={checked ? "Done" : "Not done"} />;
  }
  const first = blocks[0]?.content;
  const label = first?.kind === "paragraph" ? first.text.map((run) => run.text).join("") : `Line ${line}`;
  return (
    <input
      type="checkbox"
      aria-label={label}
      aria-busy={line in ticking.unsaved}
      checked={ticking.unsaved[line] ?? checked === true}
      onChange={({ target }) => ticking.tick(line, target.checked)}
    />
  );
}
