import { FileQuestion } from "lucide-react";
import { type Body, type HeaderField, type Segment, useRead, type View } from "../../backend";
import { Explained } from "../../components/Explained";
import { capitalised, day } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Empty, Notice } from "../../components/surfaces";
import { VerifyBlock } from "../evidence/VerifyBlock";
import { Blocks } from "../markdown/Blocks";
import { useFocus } from "../markdown/context";
import { DataTable } from "../markdown/DataTable";
import { Picture } from "../markdown/Runs";
import { StagePassId, WithIds } from "../markdown/WithIds";
import { useProject } from "../project/context";

interface Props {
  view: View;
  body: Body;
  /** For a page that shows the same facts beside it. */
  isHeaderFolded?: boolean;
  /** For a page that shows a card's status above it. */
  isStatusHidden?: boolean;
}

export function DocumentBody({ view, body, isHeaderFolded, isStatusHidden }: Props) {
  const { root } = useProject();
  switch (body.kind) {
    case "markdown":
      return (
        <article className="sheet prose">
          {body.header.length > 0 && !isHeaderFolded && (
            <Header fields={body.header} isStatusHidden={isStatusHidden} />
          )}
          {body.segments.map((segment, index) => (
            <OneSegment key={index} path={view.path} segment={segment} />
          ))}
          {body.header.length > 0 && isHeaderFolded && (
            <details className="folded-fields">
              <summary>All fields in this file</summary>
              <Header fields={body.header} />
            </details>
          )}
          {body.header.length + body.segments.length === 0 && (
            <p className="soft">Nothing has been written here yet.</p>
          )}
        </article>
      );
    case "table":
      return (
        <article className="sheet prose">
          {body.remark && <Notice tone="warn" title={body.remark} />}
          {body.table.head.length > 0 ? (
            <DataTable table={body.table} line={0} isAlone />
          ) : (
            <p className="soft">This file is empty.</p>
          )}
        </article>
      );
    case "image":
      return (
        <article className="sheet prose">
          <Picture path={view.path} description={view.title} />
        </article>
      );
    case "source":
      return <Source path={view.path} />;
    case "opaque":
      return (
        <Empty icon={FileQuestion} title="Baton cannot show this file">
          Open the file with another program. You can find it at {root}/{view.path}
        </Empty>
      );
  }
}

const PLAIN_LABELS = new Map([
  ["lens", "Topic"],
  ["prev", "Previous"],
  ["time-box", "Time limit"],
  ["superseded-by", "Replaced by"],
  ["supersedes", "Replaces"],
]);

function Header({ fields, isStatusHidden }: { fields: HeaderField[]; isStatusHidden?: boolean }) {
  const shown = fields.filter(({ label }) => !isStatusHidden || label.toLowerCase() !== "status");
  const { today } = useProject();
  const isDate = (value: string) => /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
  if (shown.length === 0) return null;
  return (
    <dl className="fields">
      {shown.map(({ label, value }, index) => (
        <div key={index}>
          <dt>
            <Explained>
              {PLAIN_LABELS.get(label.toLowerCase()) ??
                capitalised(label.replace(/[-_]at$/i, "").replaceAll("_", " "))}
            </Explained>
          </dt>
          <dd className="keep-lines">
            {isDate(value) ? (
              capitalised(day(value, today))
            ) : /^S-\d+[a-z]?$/.test(value) ? (
              <StagePassId id={value} showsTitle />
            ) : (
              <WithIds>{value}</WithIds>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function OneSegment({ path, segment: { blocks, evidence } }: { path: string; segment: Segment }) {
  if (!evidence) return <Blocks blocks={blocks} />;
  return (
    <VerifyBlock path={path} block={evidence.block}>
      {blocks.length > 0 && (
        // Where there is no arithmetic to show, or only a count of a table's rows, the author's words matter most.
        <details
          open={
            evidence.block.groupings.length === 0 ||
            evidence.block.state === "unchecked" ||
            (evidence.block.total === null && blocks.every(({ content }) => content.kind === "table"))
          }
        >
          <summary>As the author wrote it</summary>
          <div className="prose">
            <Blocks blocks={blocks} />
          </div>
        </details>
      )}
    </VerifyBlock>
  );
}

function Source({ path }: { path: string }) {
  return (
    <Loaded query={useRead("source", path)}>
      {({ text, is_cut }) => (
        <article className="sheet source">
          <small>{path}</small>
          <pre>
            {text
              .replace(/\n$/, "")
              .split("\n", MOST_LINES)
              .map((line, index) => (
                <SourceLine key={index} number={index + 1} text={line} />
              ))}
          </pre>
          {(is_cut || text.split("\n").length > MOST_LINES + 1) && (
            <small>The rest of the file is too long to show here.</small>
          )}
        </article>
      )}
    </Loaded>
  );
}

const MOST_LINES = 5000;

function SourceLine({ number, text }: { number: number; text: string }) {
  return (
    <span data-line={number} {...useFocus<HTMLSpanElement>(number)}>
      {text}
    </span>
  );
}
