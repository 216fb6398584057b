import "./Artifacts.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { linkOptions } from "@tanstack/react-router";
import { ChevronDown, ChevronRight, FileCheck2, GitFork, Workflow } from "lucide-react";
import { useState } from "react";
import { type Id, read, type TreeRow } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { toggled } from "../../components/lists";
import { PagedList } from "../../components/PagedList";
import { Link } from "../../components/routing/Link";
import { useDefaultSelection } from "../../components/routing/selection";
import { Empty, Page, type Tone, ToneIcon } from "../../components/surfaces";
import { DocumentPage } from "../../entities/documents/DocumentPage";
import { EvidenceMark } from "../../entities/evidence/EvidenceTag";
import { Context } from "../../entities/memory/Context";
import { STAGE_PASS, useUses } from "../../entities/project/conventions";
import { unlessIn } from "../../entities/project/items";
import { Gates, Graph } from "../../entities/steps/Workflow";
import { ItemFlow } from "./ItemFlow";

export function Artifacts({ path, view }: { path?: string; view?: "workflow" | "flow" }) {
  const hasSteps = useUses("steps");
  const hasPasses = useUses(STAGE_PASS);
  const [open, setOpen] = useState<(Id | null)[]>(hasPasses ? [] : [null]);
  const query = useQuery({ ...read("artifactTree", open, path ?? null), placeholderData: keepPreviousData });
  const tree = query.isPlaceholderData ? undefined : query.data;

  const newest = path || view ? undefined : tree?.newest?.[0];
  useDefaultSelection(newest ? linkOptions({ to: "/artifacts", search: { path: newest } }) : undefined);

  // A file's pass unfolds when the file is chosen, and may then be folded again.
  const [revealed, setRevealed] = useState<{ path?: string; row?: number }>({});
  if (tree?.selected && revealed.path !== path) {
    const [pass, row] = tree.selected;
    if (open.includes(pass)) setRevealed({ path, row });
    else setOpen([...open, pass]);
  }

  const toggle = (id: Id | null) => setOpen(toggled(open, id));
  return (
    <Loaded query={query}>
      {({ row_count }) =>
        row_count === 0 && !path && !hasSteps ? (
          <Page title="Artifacts">
            <Empty icon={FileCheck2} title="No artifacts yet">
              The files that each stage-plan produces appear here, and Baton checks their evidence.
            </Empty>
          </Page>
        ) : (
          <div className="split">
            <nav className="tree" aria-label="Artifacts">
              <h2>Artifacts</h2>
              {hasSteps && (
                <Link
                  className="tree-row"
                  data-action="workflow"
                  to="/artifacts"
                  search={{ view: "workflow" }}
                  aria-current={(!path && view !== "flow") || undefined}
                >
                  <Workflow size={14} /> Workflow and gates
                </Link>
              )}
              {hasPasses && (
                <Link className="tree-row" data-action="flow" to="/artifacts" search={{ view: "flow" }}>
                  <GitFork size={14} /> Flow of items
                </Link>
              )}
              <PagedList
                label="Stage-plans and their files"
                count={row_count}
                rowHeight={32}
                reveal={revealed.row}
                query={(page) => read("artifactRows", open, page)}
                keyOf={keyOf}
              >
                {(row) =>
                  row.kind === "pass" ? (
                    <PassRow row={row} onToggle={() => toggle(row.id)} />
                  ) : (
                    <FileRow row={row} isSelected={row.path === path} />
                  )
                }
              </PagedList>
            </nav>
            {path && <DocumentPage path={path} />}
            {!path && view === "flow" && <ItemFlow />}
            {!path && !newest && view !== "flow" && hasSteps && (
              <Page title="Workflow">
                <Graph />
                <div className="side-by-side">
                  <Gates />
                  <Context />
                </div>
              </Page>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

function keyOf(row: TreeRow): string {
  return row.kind === "file" ? row.path : `pass ${row.id}`;
}

function PassRow({ row, onToggle }: { row: TreeRow & { kind: "pass" }; onToggle(): void }) {
  const Chevron = row.is_open ? ChevronDown : ChevronRight;
  return (
    <button
      type="button"
      className="tree-row"
      data-pass={row.id}
      aria-expanded={row.is_open}
      title={row.title}
      onClick={onToggle}
    >
      <Chevron size={14} className="soft" />
      <small className="nowrap">{unlessIn(row.title, row.id)}</small>
      <span className="grow truncate">{row.title}</span>
      {row.has_problem && !row.is_open && <Mark tone="bad" meaning="Has a problem" />}
    </button>
  );
}

function FileRow({ row, isSelected }: { row: TreeRow & { kind: "file" }; isSelected: boolean }) {
  const { path, title, state, is_unreadable } = row;
  return (
    <Link
      className="tree-row tree-file"
      to="/artifacts"
      search={{ path }}
      data-path={path}
      title={title}
      aria-current={isSelected || undefined}
    >
      <span className="grow truncate">{title}</span>
      {is_unreadable ? <Mark tone="bad" meaning="Cannot be read" /> : state && <EvidenceMark path={path} />}
    </Link>
  );
}

function Mark({ tone, meaning }: { tone: Tone; meaning: string }) {
  return (
    <span className="row" role="img" aria-label={meaning} title={meaning}>
      <ToneIcon tone={tone} size={14} />
    </span>
  );
}
