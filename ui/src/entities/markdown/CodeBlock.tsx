import { useEffect, useState, useSyncExternalStore } from "react";
import type { Run } from "../../backend";
import { type Token, tokensOf } from "../../components/highlighting/tokens";
import { Notice } from "../../components/surfaces";
import { type Drawing, draw } from "./diagrams/drawing";
import { Runs } from "./Runs";
import { textOf } from "./role";

const MOST_COLOURED = 50_000;
/** A diagram that would have to shrink further scrolls, so that its words can be read. */
const SMALLEST_SCALE = 0.6;

/** Code in which words are marked or linked keeps those, and gets no colours. */
export function CodeBlock({ runs, language }: { runs: Run[]; language?: string }) {
  const source = textOf(runs);
  const isPlain = runs.every(({ mark, link }) => !mark && (!link || link.kind === "role"));
  if (language === "mermaid" && runs.every(({ mark }) => !mark)) return <Diagram source={source} />;
  if (language && isPlain && source.length <= MOST_COLOURED) return <Coloured {...{ source, language }} />;
  return (
    <pre>
      <Runs runs={runs.map((run) => ({ ...run, style: { ...run.style, code: true } }))} />
    </pre>
  );
}

function Coloured({ source, language }: { source: string; language: string }) {
  const [coloured, setColoured] = useState<{ source: string; tokens: Token[] }>();
  useEffect(
    () => void tokensOf(language, source).then((tokens) => setColoured({ source, tokens })),
    [language, source],
  );
  const tokens = coloured?.source === source ? coloured.tokens : [{ text: source }];
  return (
    <pre>
      <code>
        {tokens.map(({ text, token }, index) => (
          <span key={index} data-token={token}>
            {text}
          </span>
        ))}
      </code>
    </pre>
  );
}

function Diagram({ source }: { source: string }) {
  const isDark = useSyncExternalStore(onThemeChange, () => document.documentElement.dataset.theme === "dark");
  const [drawing, setDrawing] = useState<Drawing>();
  useEffect(() => void draw({ source, isDark }).then(setDrawing), [source, isDark]);
  const code = (
    <pre>
      <code>{source}</code>
    </pre>
  );
  if (!drawing) return code;
  return "fault" in drawing ? (
    <div className="prose" data-diagram="failed">
      <Notice tone="warn" title="This diagram cannot be drawn, so here is its source">
        <p>{drawing.fault}</p>
      </Notice>
      {code}
    </div>
  ) : (
    <figure className="diagram" data-diagram="drawn">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it has to scroll by keyboard too. */}
      <div tabIndex={0}>
        <img
          src={drawing.address}
          width={drawing.width}
          style={{ minWidth: SMALLEST_SCALE * drawing.width }}
          alt="A diagram. Its source follows."
        />
      </div>
      <details>
        <summary>The diagram's source</summary>
        {code}
      </details>
    </figure>
  );
}

function onThemeChange(tell: () => void): () => void {
  const observer = new MutationObserver(tell);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}
