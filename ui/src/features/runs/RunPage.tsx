import { useNavigate } from "@tanstack/react-router";
import { Bot } from "lucide-react";
import { useState } from "react";
import { type AgentRun, commands, type ItemCard, may, useRead } from "../../backend";
import { Button, Select, TextField } from "../../components/controls";
import { moment } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Empty, Notice } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { copyPrompt, RunDialog } from "../../entities/agents/RunDialog";
import { isLive, OUTCOMES, useRunsOf } from "../../entities/agents/runs";
import { CardPage } from "../../entities/items/CardPage";
import { useProject } from "../../entities/project/context";
import { isClosed } from "../../entities/project/items";
import { useDraft } from "../../entities/writing/draft";
import { useWriting } from "../../entities/writing/Writing";
import { Transcript } from "./Transcript";

export function RunPage({ target }: { target: string }) {
  return <Loaded query={useRead("itemCard", target)}>{(card) => <Shown card={card} />}</Loaded>;
}

function Shown({ card }: { card: ItemCard }) {
  const { today } = useProject();
  const runs = useRunsOf(card.key);
  const [chosen, choose] = useState<string>();
  const run = runs.find(({ id }) => id === chosen) ?? runs[0];
  return (
    <CardPage card={card} shown="agent">
      {runs.length > 1 && (
        <div>
          <Select
            label="Run"
            options={runs.map(({ id, actor, began }) => ({
              value: id,
              text: `${actor}, ${moment(began, today)}`,
            }))}
            value={run?.id ?? null}
            onChange={(id) => choose(id === runs[0]?.id ? undefined : id)}
          />
        </div>
      )}
      {run ? (
        <>
          <Standing run={run} card={card} isLatest={run === runs[0]} />
          {may("runEntries") ? (
            <Transcript key={run.id} run={run}>
              {isLive(run) && <Writing run={run} />}
            </Transcript>
          ) : (
            <p className="soft">
              What the agent says and does is shown only on the computer that it runs on.
            </p>
          )}
        </>
      ) : (
        <Empty icon={Bot} title="No agent has run on this card on this computer">
          <Button needs="copyPrompt" onClick={() => copyPrompt(card)}>
            Copy prompt
          </Button>
        </Empty>
      )}
    </CardPage>
  );
}

function Standing({ run, card, isLatest }: { run: AgentRun; card: ItemCard; isLatest: boolean }) {
  const navigate = useNavigate();
  const { openDialog } = useWriting();
  const { text, tone } = OUTCOMES[run.outcome];
  const sendsBack = card.column === "review";
  const action = isLive(run) ? (
    <div className="row">
      {run.outcome === "waiting" && (
        <Button look="main" data-action="decide" onClick={() => navigate({ to: "/approvals" })}>
          Review the request
        </Button>
      )}
      <Button
        needs="stopRun"
        data-action="stop-run"
        onClick={() => commands.stopRun(run.id).catch(showFailure)}
      >
        Stop
      </Button>
    </div>
  ) : (
    isLatest &&
    !isClosed(card) && (
      <Button
        needs="startRun"
        data-action="run-again"
        onClick={() => openDialog(<RunDialog {...{ card, sendsBack }} />)}
      >
        {sendsBack ? "Send back to an agent…" : "Run again…"}
      </Button>
    )
  );
  return (
    <div data-run={run.outcome} role="status">
      <Notice tone={tone === "plain" ? "info" : tone} title={`${run.actor} ${text}`} action={action}>
        {run.detail && <p>{run.detail}</p>}
        {!isLive(run) && run.outcome !== "finished" && (
          <p>What it has done so far is kept, and another agent can carry on from there.</p>
        )}
        {run.output && (
          <details>
            <summary>The agent's last output</summary>
            <p className="keep-lines">{run.output}</p>
          </details>
        )}
      </Notice>
    </div>
  );
}

function Writing({ run }: { run: AgentRun }) {
  const [text, setText] = useDraft(`run:${run.key}:message`);
  const send = () => commands.writeToRun(run.id, text).then(() => setText(""), showFailure);
  return (
    <div className="stack tight">
      <TextField label={`Write to ${run.actor}`} name="say" rows={2} value={text} onChange={setText} />
      <div className="row">
        <small className="grow">
          The agent reads your message when it next pauses. To interrupt it, choose Stop.
        </small>
        <Button data-action="say" disabled={!text.trim()} onClick={send}>
          Send
        </Button>
      </div>
    </div>
  );
}
