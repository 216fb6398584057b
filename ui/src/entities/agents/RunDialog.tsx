import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { commands, type ItemCard, useRead } from "../../backend";
import { Button, Checkbox, Choices } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";
import { showFailure, showToast } from "../../components/Toast";
import { linkToRun } from "../files/links";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";
import { LaunchersDialog } from "./LaunchersDialog";
import { useRunsOf } from "./runs";

export function copyPrompt({ key }: ItemCard): Promise<void> {
  const title = "The prompt is copied. Paste it into any agent that works in this project's folder.";
  return commands.copyPrompt(key).then(() => showToast({ tone: "ok", title }), showFailure);
}

/** With `sendsBack`, the message is the review's note, and the card is sent back before the agent starts. */
export function RunDialog({ card, sendsBack }: { card: ItemCard; sendsBack?: boolean }) {
  const navigate = useNavigate();
  const { openDialog } = useWriting();
  const launchers = useRead("launchers");
  const installed = launchers.data?.agents.filter(({ is_installed }) => is_installed) ?? [];
  const [last] = useRunsOf(card.key);
  const [chosen, choose] = useState<string>();
  const agent = (installed.find(({ name }) => name === (chosen ?? last?.agent)) ?? installed[0])?.name;
  const [hasOwnWorktree, setOwnWorktree] = useState(false);
  const form = (
    <Loaded query={launchers}>
      {() =>
        agent ? (
          <>
            <div className="field" data-field="agent">
              <strong>Agent</strong>
              <Choices
                label="Agent"
                options={installed.map(({ name, title }) => ({ value: name, text: title }))}
                value={agent}
                onChange={choose}
              />
            </div>
            {card.location ? (
              <p className="soft">The work continues on {card.location.name}.</p>
            ) : (
              <Checkbox
                name="worktree"
                checked={hasOwnWorktree}
                onChange={({ target }) => setOwnWorktree(target.checked)}
              >
                Let it work on a separate copy, which you merge after your review
              </Checkbox>
            )}
            <small>
              The agent can change files and run commands on this computer. Baton asks you first only where
              the project's approval policy says so. It stops when you close this window.
            </small>
          </>
        ) : (
          <Notice tone="info" title="No agent that Baton can start is installed on this computer">
            <p>Install one, such as Gemini CLI. Or copy the prompt, and paste it into any other agent.</p>
            <div className="row wrap">
              <Button onClick={() => copyPrompt(card)}>Copy prompt</Button>
              <Button onClick={() => openDialog(<LaunchersDialog />)}>Agent commands…</Button>
            </div>
          </Notice>
        )
      }
    </Loaded>
  );
  const start = async ({ message }: { message: string }) => {
    if (sendsBack) await commands.sendItemBack(card.key, message);
    await commands.startRun({
      target: card.key,
      agent: agent ?? null,
      has_own_worktree: hasOwnWorktree,
      message: sendsBack ? null : message,
    });
    navigate(linkToRun(card.key));
  };
  return (
    <FormDialog
      above={sendsBack ? "Send back to an agent" : "Run with an agent"}
      title={card.title}
      draft={`run:${card.key}`}
      fields={[
        {
          name: "message",
          label: sendsBack ? "What has to change?" : "Message to the agent",
          rows: 3,
          isRequired: sendsBack,
        },
      ]}
      part={{ form, isReady: agent !== undefined }}
      verb={sendsBack ? "Send back and run" : "Run"}
      write={start}
    >
      <p className="soft">The agent gets this card's brief, which includes any open comments of a review.</p>
    </FormDialog>
  );
}
