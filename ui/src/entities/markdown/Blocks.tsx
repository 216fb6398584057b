import "./prose.css";

import { Square, SquareCheck } from "lucide-react";
import { memo, useContext } from "react";
import type { Block, Item, MarkdownAlert, MarkdownRole } from "../../backend";
import { useGradually } from "../../components/lists";
import { type Tone, ToneIcon } from "../../components/surfaces";
import { CodeBlock } from "./CodeBlock";
import { RenderingContext, useFocus, useShown } from "./context";
import { DataTable } from "./DataTable";
import { Runs } from "./Runs";
import { roleOf, textOf } from "./role";

const HEADINGS = ["h2", "h2", "h3", "h4", "h5", "h6"] as const;

export function Blocks({ blocks }: { blocks: Block[] }) {
  return useGradually(useShown(blocks), 150).map((block, index) => <OneBlock key={index} block={block} />);
}

const OneBlock = memo(function OneBlock({ block }: { block: Block }) {
  const { content, line } = block;
  const role = roleOf(block);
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
        <p {...focus} data-footnote={role?.name === "footnote" ? role.label : undefined}>
          <Runs runs={content.text} />
        </p>
      );
    case "list":
      return <List start={content.start} items={content.items} />;
    case "quote":
      return <Quote role={role} blocks={content.blocks} />;
    case "code":
      return (
        <CodeBlock runs={content.text} language={role?.name === "language" ? role.language : undefined} />
      );
    case "table":
      return <DataTable table={content.table} line={line} />;
    case "rule":
      return <hr />;
  }
});

const ALERT_TONES: Record<MarkdownAlert, Tone> = {
  note: "info",
  tip: "ok",
  important: "info",
  warning: "warn",
  caution: "bad",
};

function Quote({ role, blocks }: { role?: MarkdownRole; blocks: Block[] }) {
  const { focus, disputed } = useContext(RenderingContext);
  const [first, ...rest] = blocks;
  const label = first?.content.kind === "paragraph" && textOf(first.content.text);
  if (role?.name === "alert") {
    const tone = ALERT_TONES[role.alert];
    return (
      <div className="alert prose" role="note" data-tone={tone}>
        <strong className="row toned">
          <ToneIcon tone={tone === "bad" ? "warn" : tone} /> {label}
        </strong>
        <Blocks blocks={rest} />
      </div>
    );
  }
  if (role?.name === "details") {
    // A line that is sought or disputed must not be folded away.
    return (
      <details className="prose" open={role.is_open || focus?.line !== undefined || Boolean(disputed?.size)}>
        <summary>{label}</summary>
        <Blocks blocks={rest} />
      </details>
    );
  }
  return (
    <blockquote>
      <Blocks blocks={blocks} />
    </blockquote>
  );
}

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
  const label = first?.kind === "paragraph" ? textOf(first.text) : `Line ${line}`;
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
