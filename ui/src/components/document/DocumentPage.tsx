import "./document.css";

import { FolderSearch } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { commands, useRead, type View } from "../../backend";
import { Button, IconButton, Segmented } from "../controls";
import { Findings } from "../Findings";
import { Link } from "../Link";
import { Loaded } from "../Loaded";
import { type Rendering, RenderingContext } from "../markdown/context";
import { routeTo } from "../route";
import { Comparison, StepDecisions, StepNotices, StepPanel } from "../steps/StepPanels";
import { Notice, Page, Panel } from "../surfaces";
import { showFailure } from "../Toast";
import { Samples } from "../verify/Samples";
import { AnswerDialog } from "../writing/dialogs";
import { useWriting } from "../writing/Writing";
import { Versions } from "./Changes";
import { CommentButton, Comments } from "./Comments";
import { DocumentBody } from "./DocumentBody";
import { Backlinks, EarlierTotals } from "./Related";
import { SpotCheck } from "./SpotCheck";

interface Props {
  path: string;
  focus?: Rendering["focus"];
  above?: ReactNode;
  actions?: ReactNode;
  /** Panels that stand in for the file's own findings. */
  aside?: ReactNode;
}

/** Any file of the project, with its findings and its samples beside it. */
export function DocumentPage(props: Props) {
  const query = useRead("document", props.path);
  return <Loaded query={query}>{(view) => <Shown key={view.path} view={view} {...props} />}</Loaded>;
}

function Shown({ view, focus, above, actions, aside }: Props & { view: View }) {
  const [form, setForm] = useState<"rendered" | "source" | "versions" | "compare">("rendered");
  const { ask, atOnce } = useWriting();
  const { path, body, step } = view;
  const fault = view.findings.find((finding) => finding.rule === "unreadable" && finding.path === path);
  const faultLine = fault?.line;
  const shownLine = useMemo(() => (faultLine ? { line: faultLine } : focus), [focus, faultLine]);
  const ticking = step && {
    fixed: step.approval_lines,
    tick: (line: number, isTicked: boolean) =>
      atOnce(async () => void (await commands.tick(path, line, isTicked, step.version))),
  };
  const rendering = { path, focus: shownLine, ticking: ticking ?? undefined };

  const hasTwoForms = body.kind === "markdown" || body.kind === "table";
  const evidence = body.kind === "markdown" ? body.segments.flatMap((segment) => segment.evidence ?? []) : [];
  const sampled = evidence.filter((one) => one.samples.length > 0);
  const findings = aside ? [] : view.findings.filter((finding) => finding !== fault);
  const forms = [
    { value: "rendered" as const, text: body.kind === "table" ? "Table" : "Page" },
    { value: "source" as const, text: "Source" },
    { value: "versions" as const, text: "History" },
    ...(step?.versions.length ? [{ value: "compare" as const, text: "Compare" }] : []),
  ];
  return (
    <Page
      above={above ?? <Whereabouts view={view} />}
      title={view.title}
      actions={
        <>
          <IconButton
            icon={FolderSearch}
            label="Show this file in its folder"
            data-action="reveal"
            onClick={() => commands.reveal(path).catch(showFailure)}
          />
          {hasTwoForms && <Segmented label="Show as" options={forms} value={form} onChange={setForm} />}
          {body.kind === "markdown" && !view.blocker && <CommentButton view={view} />}
          {view.blocker?.is_open && (
            <Button
              look="main"
              onClick={() =>
                ask(<AnswerDialog path={path} title={view.title} isNote={view.blocker?.is_for_agents} />)
              }
            >
              {view.blocker.is_for_agents ? "Settle…" : "Answer…"}
            </Button>
          )}
          {step && <StepDecisions step={step} />}
          {actions}
        </>
      }
    >
      {fault && (
        <Notice tone="bad" title={`${fault.message} (line ${fault.line})`}>
          <p>{fault.remedy} The rest of the project is not affected.</p>
        </Notice>
      )}
      {step && <StepNotices step={step} />}
      <div className="with-aside">
        <RenderingContext value={rendering}>
          {step && form === "compare" ? (
            <Comparison step={step} />
          ) : hasTwoForms && form === "versions" ? (
            <Versions path={path} />
          ) : (
            <DocumentBody view={view} body={hasTwoForms && form === "source" ? { kind: "source" } : body} />
          )}
        </RenderingContext>
        <aside className="stack" aria-label="About this file">
          {aside}
          {step && <StepPanel step={step} />}
          {findings.length > 0 && (
            <Panel title="What Baton found">
              <Findings findings={findings} here={path} />
            </Panel>
          )}
          {sampled.map((one, index) => (
            <Samples key={index} evidence={one} />
          ))}
          {view.has_rows && !step && <SpotCheck view={view} />}
          {view.role === "artifact" && view.earlier.length > 0 && <EarlierTotals earlier={view.earlier} />}
          {view.comments.length > 0 && <Comments comments={view.comments} />}
          <Backlinks path={path} />
        </aside>
      </div>
    </Page>
  );
}

const KINDS: Partial<Record<View["role"], string>> = {
  question: "A question for people",
  "agent-note": "A note for the next agent",
  plan: "A version of the plan",
};

function Whereabouts({ view: { parent, id, role, path } }: { view: View }) {
  if (!parent) return KINDS[role] ?? path;
  const [parentId, { path: parentPath, title }] = parent;
  return (
    <>
      <Link className="plain-link" to={routeTo(parentPath)}>
        {parentId} {title}
      </Link>
      {id && ` / ${id}`}
    </>
  );
}
