import { useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { type AgentRun, type ItemKey, type RunOutcome, read } from "../../backend";
import { Tag, type Tone } from "../../components/surfaces";

/** A live run changes no file that is watched. */
export const ASK_EVERY = 600;

export const OUTCOMES: Record<RunOutcome, { text: string; tone: Tone }> = {
  working: { text: "is working", tone: "info" },
  waiting: { text: "is waiting for approval", tone: "warn" },
  finished: { text: "has finished", tone: "plain" },
  stopped: { text: "was stopped", tone: "plain" },
  failed: { text: "has failed", tone: "bad" },
  "needs-sign-in": { text: "is not signed in", tone: "bad" },
  "timed-out": { text: "stopped answering", tone: "bad" },
  interrupted: { text: "was interrupted", tone: "warn" },
};

export const isLive = ({ outcome }: AgentRun) => outcome === "working" || outcome === "waiting";

/** The newest first. */
export function useRunsOf(item: ItemKey): AgentRun[] {
  const { data = [] } = useQuery({
    ...read("runs"),
    refetchInterval: ({ state }) => state.data?.some((run) => run.key === item && isLive(run)) && ASK_EVERY,
  });
  return data.filter(({ key }) => key === item);
}

/** A run that ended as it should needs no tag. */
export function RunTag({ run }: { run: AgentRun }) {
  const { text, tone } = OUTCOMES[run.outcome];
  if (tone === "plain") return null;
  return (
    <Tag tone={tone} icon={Bot} title={run.detail ?? undefined}>
      {run.actor} {text}
    </Tag>
  );
}
