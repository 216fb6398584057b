import { type CSSProperties, useMemo } from "react";
import { type Gate, type GateVerdict, type StepState, useRead, type WorkflowNode } from "../../backend";
import { count, number } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { Panel, Tag, type Tone, ToneIcon } from "../../components/surfaces";
import { linkToFile } from "../files/links";
import { Drawing, MOST_DRAWN } from "../graph/Drawing";

export const STEP_STATES: Record<StepState, [name: string, tone: Tone]> = {
  complete: ["Complete", "ok"],
  partial: ["Partial", "info"],
  blocked: ["Blocked", "bad"],
  stale: ["Out of date", "warn"],
  unknown: ["No status", "plain"],
  missing: ["Missing", "bad"],
  source: ["Input", "plain"],
};

export function Graph() {
  const nodes = useRead("workflow").data;
  const drawn = useMemo(() => nodes?.slice(-MOST_DRAWN), [nodes]);
  if (!nodes?.length || !drawn) return null;
  const steps = nodes.filter(({ state }) => state !== "source" && state !== "missing");
  const complete = steps.filter(({ state }) => state === "complete").length;
  const cut = nodes.length > MOST_DRAWN ? ` · the last ${MOST_DRAWN} are shown` : "";
  return (
    <Panel title="Steps" aside={`${number(complete)} of ${number(steps.length)} complete${cut}`}>
      <Drawing nodes={drawn} isMarked={(input, node) => node.changed_inputs.includes(input)}>
        {(node, style) => <Node node={node} style={style} />}
      </Drawing>
    </Panel>
  );
}

/** The one thing about a step that most needs saying. */
function headline({
  is_in_cycle,
  tests,
  blocking_findings,
  approval,
  boxes,
}: WorkflowNode): [string, Tone] | null {
  if (is_in_cycle) return ["Circular", "bad"];
  if (tests?.failed) return [`${number(tests.failed)} failed`, "bad"];
  if (blocking_findings > 0) return [`${number(blocking_findings)} blocking`, "bad"];
  if (approval)
    return (
      {
        undecided: ["Undecided", "warn"],
        ready: ["Approved", "ok"],
        "needs-revision": ["Sent back", "warn"],
      } satisfies Record<string, [string, Tone]>
    )[approval];
  if (tests) return [`${number(tests.passed)} passed`, "plain"];
  return boxes.total > 0 ? [`${boxes.done} of ${boxes.total}`, "plain"] : null;
}

function Node({ node, style }: { node: WorkflowNode; style: CSSProperties }) {
  const [[name, tone], fact] = [STEP_STATES[node.state], headline(node)];
  const from = node.inputs.length > 0 ? `, from ${node.inputs.join(", ")}` : "";
  const box = {
    className: "graph-node",
    style,
    title: node.path + from,
    "data-tone": tone,
    "data-state": node.state,
    "data-step": node.path,
  };
  const content = (
    <>
      <span className="truncate">{node.title}</span>
      <span className="row">
        <Tag tone={tone}>{name}</Tag>
        {fact && <Tag tone={fact[1]}>{fact[0]}</Tag>}
      </span>
    </>
  );
  return node.is_file ? (
    <Link {...linkToFile(node.path)} {...box}>
      {content}
    </Link>
  ) : (
    <div {...box}>{content}</div>
  );
}

export function Gates() {
  return useRead("gates").data?.map((gate) => <OneGate key={gate.name} gate={gate} />);
}

const VERDICTS: Record<GateVerdict, Tone> = { passed: "ok", failed: "bad", unchecked: "plain" };

function OneGate({ gate: { name, passed, conditions, sources } }: { gate: Gate }) {
  const open = conditions.filter(({ state }) => state !== "passed").length;
  const tag = (
    <Tag tone={passed ? "ok" : "warn"} hasIcon>
      {passed ? "Ready to run" : open > 0 ? `${count(open, "condition")} not met` : "No conditions"}
    </Tag>
  );
  return (
    <Panel title={`Before “${name}”`} action={tag}>
      <ul className="plain-list" data-gate={name} data-passed={passed}>
        {conditions.map(({ path, exists, text, state, message, next_step }, index) => (
          <li className="item marked-line" key={index}>
            <ToneIcon tone={VERDICTS[state]} />
            <div className="grow">
              {message}
              {next_step && <p className="soft">{next_step}</p>}
              <small className="detail">
                {path && exists ? <Link {...linkToFile(path)}>{text}</Link> : text}
              </small>
            </div>
          </li>
        ))}
        <li className="item">
          {sources.map((path) => (
            <Link key={path} className="text-button detail" {...linkToFile(path)}>
              Defined in {path}
            </Link>
          ))}
        </li>
      </ul>
    </Panel>
  );
}
