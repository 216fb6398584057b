import type { ReactNode } from "react";
import { client, commands, type Finding, may, type Problem, read, useRead, type View } from "../../backend";
import { Button } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice, Page, Panel } from "../../components/surfaces";
import { Samples } from "../evidence/Samples";
import { linkToFile } from "../files/links";
import { Findings } from "../findings/Findings";
import { useTickQueue } from "../markdown/ticks";
import { withId } from "../project/items";
import { AnswerDialog } from "../questions/dialogs";
import { StepDecisions, StepNotices, StepPanel } from "../steps/StepPanels";
import { useWriting } from "../writing/Writing";
import { CommentButton, Comments } from "./Comments";
import { DocumentView, RevealButton, ShowAs } from "./DocumentView";
import { Backlinks, Origin } from "./Related";
import { SpotCheck } from "./SpotCheck";

interface Props {
  path: string;
  above?: ReactNode;
  /** Stands in for the file's own. */
  title?: ReactNode;
  actions?: ReactNode;
  /** Panels that stand in for the file's own findings and comments. */
  aside?: ReactNode;
}

/** Any file of the project, with its findings and its samples beside it. */
export function DocumentPage(props: Props) {
  const query = useRead("document", props.path);
  return <Loaded query={query}>{(view) => <Shown key={view.path} view={view} {...props} />}</Loaded>;
}

function Shown({ view, above, title, actions, aside }: Props & { view: View }) {
  const { openDialog } = useWriting();
  const { path, body, step } = view;
  // The view knows only the rules of Baton's own conventions.
  const found: (Problem | Finding)[] = useRead("fileFindings", path).data ?? view.findings;
  const fault = found.find((finding) => finding.rule === "unreadable" && finding.path === path);
  const queue = useTickQueue(async (line, isTicked) => {
    const seen = (await client.fetchQuery(read("document", path))).step?.version;
    await commands.tick(path, line, isTicked, seen ?? "");
  });
  const ticking = step && may("tick") && { fixed: step.approval_lines, ...queue };

  const evidence = body.kind === "markdown" ? body.segments.flatMap((segment) => segment.evidence ?? []) : [];
  const sampled = evidence.filter((one) => one.samples.length > 0);
  const findings = aside ? [] : found.filter((finding) => finding !== fault);
  return (
    <Page
      above={above ?? <DocumentLocation view={view} />}
      title={title ?? view.title}
      actions={
        <>
          <RevealButton path={path} />

          {body.kind === "markdown" && !view.blocker && <CommentButton view={view} />}
          {view.blocker?.is_open && (
            <Button
              look="main"
              onClick={() =>
                openDialog(
                  <AnswerDialog path={path} title={view.title} isNote={view.blocker?.is_for_agents} />,
                )
              }
            >
              {view.blocker.is_for_agents ? "Resolve note…" : "Answer…"}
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
        <div className="stack tight">
          <div className="row wrap document-tabs">
            <ShowAs view={view} />
          </div>
          <DocumentView view={view} ticking={ticking || undefined} faultLine={fault?.line} />
        </div>
        <aside className="stack" aria-label="About this file">
          {aside}
          {step && <StepPanel step={step} />}
          {findings.length > 0 && (
            <Panel title="Problems and warnings">
              <Findings findings={findings} here={path} />
            </Panel>
          )}
          {sampled.map((one, index) => (
            <Samples key={index} evidence={one} />
          ))}
          {!step && <SpotCheck view={view} />}
          {/* It takes longest to work out, and would push the button above away from the pointer. */}
          {(view.role === "artifact" || view.role === "data") && <Origin view={view} />}
          {!aside && view.comments.length > 0 && <Comments comments={view.comments} />}
          <Backlinks view={view} />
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

function DocumentLocation({ view: { parent, id, role, path } }: { view: View }) {
  if (!parent) return KINDS[role] ?? path;
  const [parentId, { path: parentPath, title }] = parent;
  return (
    <>
      <Link className="plain-link" {...linkToFile(parentPath)}>
        {withId(parentId, title)}
      </Link>
      {id && ` / ${id}`}
    </>
  );
}
