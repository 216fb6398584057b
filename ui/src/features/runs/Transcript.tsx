import "./Transcript.css";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { type AgentRun, type RunEntry, read } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { Panel, Tag, type Tone } from "../../components/surfaces";
import { ASK_EVERY, isLive } from "../../entities/agents/runs";

const STATUSES: Partial<Record<string, [string, Tone]>> = {
  completed: ["Done", "plain"],
  failed: ["Failed", "bad"],
  in_progress: ["In progress", "info"],
};

/** `children` stand below the last entry. */
export function Transcript({ run, children }: { run: AgentRun; children: ReactNode }) {
  const isRunning = isLive(run);
  const query = useQuery({ ...read("runEntries", run.id), refetchInterval: isRunning && ASK_EVERY });
  const { refetch } = query;
  useEffect(() => void (isRunning || refetch()), [isRunning, refetch]);
  const steps = query.data?.flatMap((entry) => (entry.kind === "plan" ? entry.steps : [])) ?? [];
  return (
    <div className={steps.length > 0 ? "with-aside" : undefined}>
      <div className="stack">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it has to scroll by keyboard too. */}
        <div className="panel transcript" role="log" aria-label="What the agent has done" tabIndex={0}>
          <div className="stack tight">
            <Loaded query={query}>
              {(entries) =>
                entries.length > 0 ? (
                  entries.map((entry, at) => <Entry key={at} entry={entry} run={run} />)
                ) : (
                  <p className="soft">The agent has not reported anything{isRunning && " yet"}.</p>
                )
              }
            </Loaded>
          </div>
        </div>
        {children}
      </div>
      {steps.length > 0 && (
        <aside aria-label="The agent's plan">
          <Panel title="The agent's plan">
            <div className="stack tight">
              {steps.map(({ content, status }, at) => (
                <div key={at} className="row" data-entry="step">
                  <span className="grow">{content}</span>
                  <Status status={status} otherwise="To do" />
                </div>
              ))}
            </div>
          </Panel>
        </aside>
      )}
    </div>
  );
}

function Entry({ entry, run }: { entry: RunEntry; run: AgentRun }) {
  if (entry.kind === "plan") return null;
  if (entry.kind === "tool")
    return (
      <div className="row" data-entry="tool">
        <span className="grow soft">{entry.title ?? "A tool"}</span>
        <Status status={entry.status} otherwise={isLive(run) ? "Waiting" : "Not finished"} />
      </div>
    );
  const author = { message: run.actor, "from-person": "You", note: "Baton" }[entry.kind];
  return (
    <div data-entry={entry.kind}>
      <strong>{author}</strong>
      <p className="keep-lines">{entry.text}</p>
    </div>
  );
}

function Status({ status, otherwise }: { status: string | null; otherwise: string }) {
  const [text, tone] = STATUSES[status ?? ""] ?? [otherwise, "plain"];
  return <Tag tone={tone}>{text}</Tag>;
}
