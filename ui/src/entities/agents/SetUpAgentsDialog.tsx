import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type AgentStanding, type CodingAgent, commands, read } from "../../backend";
import { Button, Checkbox } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { Notice, Tag } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { SavedFiles } from "../changes/SavedFiles";
import { useSaving } from "../writing/consent";
import { useWriting } from "../writing/Writing";

export function SetUpAgentsDialog() {
  const { showSaved, closeDialog } = useWriting();
  // The agents' settings and the PATH are not watched.
  const standings = useQuery({ ...read("agentStandings"), gcTime: 0 });
  const [ticks, setTicks] = useState<Partial<Record<CodingAgent, boolean>>>({});
  const all = standings.data?.agents ?? [];
  const isTicked = ({ agent, is_installed, is_set_up, fault }: AgentStanding) =>
    ticks[agent] ?? (is_set_up || (is_installed && !fault));
  const chosen = all.filter(isTicked).map(({ agent }) => agent);
  const preview = useQuery({
    ...read("previewSetupFor", chosen),
    enabled: chosen.length > 0,
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  const { questions, state, confirm } = useSaving(
    async () => showSaved(await commands.setUpFor(chosen), "The agents are set up"),
    closeDialog,
  );
  const hasWork = chosen.length > 0 && Boolean(preview.data?.files.length);
  const fault = standings.data?.command_fault;
  return (
    <Dialog title="Set up agents" confirm={confirm("Set up agents", { isDisabled: !hasWork })} {...state}>
      <p>
        Each agent that you tick gets short instructions, Baton's tools, and hooks that hold it to the
        project's approval policy. Its other settings stay as they are.
      </p>
      {fault && <MissingCommand fault={fault} />}
      <Loaded query={standings}>
        {() => (
          <div className="stack tight">
            {all.map((one) => (
              <div key={one.agent} data-agent={one.agent}>
                <div className="row">
                  <div className="grow">
                    <Checkbox
                      checked={isTicked(one)}
                      onChange={({ target }) => setTicks({ ...ticks, [one.agent]: target.checked })}
                    >
                      {one.title}
                    </Checkbox>
                  </div>
                  <Tag>{one.is_installed ? "Installed" : "Not on this computer"}</Tag>
                  <Tag tone={one.fault ? "bad" : !one.is_set_up ? "plain" : fault ? "warn" : "ok"}>
                    {one.fault
                      ? "Cannot be set up"
                      : !one.is_set_up
                        ? "Not set up"
                        : fault
                          ? "Needs the command"
                          : "Set up"}
                  </Tag>
                </div>
                {(one.fault || (isTicked(one) && one.reminder)) && <small>{one.fault ?? one.reminder}</small>}
              </div>
            ))}
          </div>
        )}
      </Loaded>
      {chosen.length > 0 && (
        <Loaded query={preview}>
          {(saved) =>
            hasWork ? (
              <SavedFiles saved={{ ...saved, remarks: [] }} />
            ) : (
              <Notice tone="ok" title="Everything is already set up." />
            )
          }
        </Loaded>
      )}
      {hasWork && questions}
    </Dialog>
  );
}

function MissingCommand({ fault }: { fault: string }) {
  const [rest, setRest] = useState<string | null>(null);
  return (
    <Notice
      tone="warn"
      title={fault}
      action={
        <Button
          data-action="put-on-path"
          onClick={() => commands.putCommandOnPath().then(setRest, showFailure)}
        >
          Install the command
        </Button>
      }
    >
      {rest && <p>{rest}</p>}
    </Notice>
  );
}
