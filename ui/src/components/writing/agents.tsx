import "./agents.css";

// The dialogs that give an agent something to do.

import { Plus, X } from "lucide-react";
import { commands, useRead } from "../../backend";
import { Button, IconButton, TextField } from "../controls";
import { lines, wholeNumber } from "../format";
import { navigate, routeTo } from "../route";
import { useDraft } from "./draft";
import { FormDialog } from "./FormDialog";
import { useWriting } from "./Writing";

export function useAgents(): string[] {
  return useRead("mailboxes").data?.mailboxes.flatMap(({ name, is_agent }) => (is_agent ? name : [])) ?? [];
}

export function ComposeDialog({ replyTo }: { replyTo?: string }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      title={replyTo ? "Reply" : "Write to an agent"}
      draft={`compose:${replyTo ?? ""}`}
      fields={[
        {
          name: "to",
          label: "To",
          isRequired: true,
          example: "sprint-executor",
          suggestions: useAgents(),
        },
        { name: "text", label: "Your message", rows: 6, isRequired: true },
      ]}
      verb="Send"
      write={async (message) => {
        const sent = await commands.sendMessage(message.to, message.text, replyTo ?? null);
        announce(sent, `Sent to ${message.to}`);
        navigate({ screen: "inbox", item: sent.key });
      }}
    />
  );
}

interface Row {
  description: string;
  criteria: string;
  size: string;
}

const BLANK: Row = { description: "", criteria: "", size: "" };

export function NewSprintDialog() {
  const { announce } = useWriting();
  const [stored, store] = useDraft("sprint-milestones");
  const rows = stored ? (JSON.parse(stored) as Row[]) : [BLANK];
  const items = rows
    .filter(({ description }) => description.trim())
    .map(({ description, criteria, size }) => ({
      description,
      criteria: lines(criteria.replaceAll(";", "\n")),
      estimated_loc: wholeNumber(size),
      dependencies: [],
    }));
  return (
    <FormDialog
      title="New sprint"
      draft="sprint"
      fields={[
        { name: "title", label: "What is it to achieve?", isRequired: true },
        [
          { name: "agent", label: "Hand it to", example: "sprint-executor", suggestions: useAgents() },
          { name: "days", label: "Days", example: "5", isNumber: true },
          { name: "plan", label: "Its plan's file" },
        ],
      ]}
      part={{
        form: <Milestones rows={rows} onChange={(next) => store(JSON.stringify(next))} />,
        isReady: items.length > 0,
      }}
      verb="Create it"
      write={async ({ title, agent, days, plan }) => {
        const sprint = { id: "", title, plan, estimated_days: Number(days) || null, items };
        const written = await commands.newSprint(sprint, agent.trim() || null);
        store("");
        announce(written, written.message ? `${written.id} is with ${agent}` : `${written.id} is ready`);
        navigate(routeTo(written.path));
      }}
    />
  );
}

function Milestones({ rows, onChange }: { rows: Row[]; onChange(rows: Row[]): void }) {
  return (
    <div className="stack tight">
      {rows.map((row, index) => {
        const field = (name: keyof Row) => ({
          name: `${name}-${index + 1}`,
          value: row[name],
          onChange: (value: string) =>
            onChange(rows.map((other) => (other === row ? { ...row, [name]: value } : other))),
        });
        return (
          <div className="milestone-form" key={index}>
            <TextField label={`Milestone ${index + 1}`} {...field("description")} />
            <TextField label="Passes when" example="It builds; tests pass" {...field("criteria")} />
            <TextField label="Lines of code" isNumber {...field("size")} />
            <IconButton
              icon={X}
              label={`Remove milestone ${index + 1}`}
              disabled={rows.length === 1}
              onClick={() => onChange(rows.filter((other) => other !== row))}
            />
          </div>
        );
      })}
      <div>
        <Button data-action="add-milestone" onClick={() => onChange([...rows, BLANK])}>
          <Plus size={14} /> Add a milestone
        </Button>
      </div>
    </div>
  );
}
