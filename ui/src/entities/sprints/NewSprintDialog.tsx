import "./NewSprintDialog.css";

import { useNavigate } from "@tanstack/react-router";
import { Plus, X } from "lucide-react";
import { commands } from "../../backend";
import { Button, IconButton, TextField } from "../../components/controls";
import { lines, numberProblem, wholeNumber } from "../../components/format";
import { useRecipientField } from "../agents/useAgents";
import { linkToFile } from "../files/links";
import { useDraft } from "../writing/draft";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

interface Row {
  description: string;
  criteria: string;
  size: string;
}

const BLANK: Row = { description: "", criteria: "", size: "" };

export function NewSprintDialog() {
  const navigate = useNavigate();
  const { showSaved } = useWriting();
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
        { name: "title", label: "What should this sprint achieve?", isRequired: true, failures: ["exists"] },
        { ...useRecipientField("agent", "Assign to"), failures: [] },
        [
          { name: "id", label: "Sprint ID", example: "Made from the title" },
          { name: "days", label: "Days", example: "5", isNumber: true },
          { name: "plan", label: "Plan file" },
        ],
      ]}
      part={{
        form: <Milestones rows={rows} onChange={(next) => store(JSON.stringify(next))} />,
        isReady: items.length > 0 && rows.every((row) => !Object.values(problemsOf(row)).some(Boolean)),
      }}
      verb="Create sprint"
      write={async ({ id, title, agent, days, plan }) => {
        const sprint = { id, title, plan, estimated_days: Number(days.replaceAll(",", "")) || null, items };
        const written = await commands.newSprint(sprint, agent.trim() || null);
        store("");
        showSaved(
          written,
          written.message ? `${written.id} has been assigned to ${agent}` : `${written.id} is ready`,
        );
        navigate(linkToFile(written.path));
      }}
    />
  );
}

/** A row that is left blank is no milestone, and one that is half filled in must not be dropped. */
function problemsOf({ description, criteria, size }: Row): Partial<Row> {
  const lacksName = !description.trim() && (criteria + size).trim() !== "";
  return { description: lacksName ? "Give this milestone a name." : undefined, size: numberProblem(size) };
}

function Milestones({ rows, onChange }: { rows: Row[]; onChange(rows: Row[]): void }) {
  return (
    <div className="stack tight">
      {rows.map((row, index) => {
        const field = (name: keyof Row) => ({
          name: `${name}-${index + 1}`,
          value: row[name],
          problem: problemsOf(row)[name],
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
        <Button data-action="add-milestone" isRepeatable onClick={() => onChange([...rows, BLANK])}>
          <Plus size={14} /> Add a milestone
        </Button>
      </div>
    </div>
  );
}
