import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { PlanForm, StageForm } from "../../backend";
import { Button, IconButton, TextField } from "../../components/controls";
import { DayField } from "../../components/DayPicker";
import { Notice } from "../../components/surfaces";

const NEW_STAGE: StageForm = { origin: null, title: "", goal: "", exit_criteria: "", estimate: "" };

export function PlanFields({ form, onChange }: { form: PlanForm; onChange(form: PlanForm): void }) {
  return (
    <>
      <TextField
        label="Goal"
        name="goal"
        rows={2}
        value={form.goal}
        onChange={(goal) => onChange({ ...form, goal })}
      />
      <DayField
        label="Deadline"
        name="deadline"
        whenEmpty="No deadline"
        value={form.deadline ?? ""}
        onChange={(day) => onChange({ ...form, deadline: day || null })}
      />
      {form.stages ? (
        <Stages stages={form.stages} onChange={(stages) => onChange({ ...form, stages })} />
      ) : (
        <Notice tone="info" title="This plan keeps its stages in a table or a list">
          <p>Choose “Whole text” to change them.</p>
        </Notice>
      )}
    </>
  );
}

function Stages({ stages, onChange }: { stages: StageForm[]; onChange(stages: StageForm[]): void }) {
  const [isAnyRemoved, setAnyRemoved] = useState(false);
  const without = (at: number) => stages.filter((_, other) => other !== at);
  return (
    <>
      {stages.map((stage, at) => {
        const field = (name: Exclude<keyof StageForm, "origin">) => ({
          name: `${name}-${at + 1}`,
          value: stage[name],
          onChange: (value: string) =>
            onChange(stages.map((one) => (one === stage ? { ...stage, [name]: value } : one))),
        });
        const moveTo = (to: number) =>
          onChange([...without(at).slice(0, to), stage, ...without(at).slice(to)]);
        return (
          <section
            key={stage.origin ?? `new ${at}`}
            className="panel stack tight"
            aria-label={`Stage ${at + 1}`}
            data-stage={at + 1}
          >
            <div className="row">
              <h2 className="grow">Stage {at + 1}</h2>
              <IconButton
                isRepeatable
                icon={ArrowUp}
                label="Move this stage up"
                data-action="up"
                disabled={at === 0}
                onClick={() => moveTo(at - 1)}
              />
              <IconButton
                isRepeatable
                icon={ArrowDown}
                label="Move this stage down"
                data-action="down"
                disabled={at === stages.length - 1}
                onClick={() => moveTo(at + 1)}
              />
              <IconButton
                icon={Trash2}
                label="Remove this stage"
                data-action="remove"
                onClick={() => {
                  setAnyRemoved(isAnyRemoved || stage.origin !== null);
                  onChange(without(at));
                }}
              />
            </div>
            <div className="stage-name">
              <TextField
                label="Name"
                autoFocus={stage.origin === null && !stage.title}
                {...field("title")}
                problem={stage.title.trim() ? undefined : "Give this stage a name."}
              />
              <TextField label="Stage-plans" example="Estimate" {...field("estimate")} />
            </div>
            <TextField label="What it is for" rows={2} {...field("goal")} />
            <TextField label="Exit criteria" rows={2} {...field("exit_criteria")} />
          </section>
        );
      })}
      {isAnyRemoved && (
        <Notice tone="info" title="You have removed a stage">
          <p>Any stage-plans that belong to it are kept. They will be in no stage until you move them.</p>
        </Notice>
      )}
      <div>
        <Button data-action="add-stage" onClick={() => onChange([...stages, { ...NEW_STAGE }])}>
          <Plus size={14} /> Add a stage
        </Button>
      </div>
    </>
  );
}
