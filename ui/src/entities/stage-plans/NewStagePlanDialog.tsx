import { useNavigate } from "@tanstack/react-router";
import { commands, useRead } from "../../backend";
import { withId } from "../project/items";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

export function NewStagePlanDialog() {
  const navigate = useNavigate();
  const { showSaved } = useWriting();
  const stages = useRead("stages").data?.filter((stage) => stage.id) ?? [];
  const current =
    stages.find((stage) => !stage.met && (stage.passes === 0 || stage.closed < stage.passes)) ??
    stages.at(-1);
  const options = stages.map(({ id, title }) => ({ value: id ?? "", text: withId(id, title) }));
  return (
    <FormDialog
      title="New stage-plan"
      draft="stage-plan"
      fields={[
        { name: "title", label: "What should this stage-plan achieve?", isRequired: true },
        options.length > 0 ? [{ name: "stage", label: "Stage", options, initial: current?.id ?? "" }] : [],
        [
          { name: "scope", label: "Scope", example: "batch 2" },
          { name: "time_box", label: "Time limit", example: "90 min" },
          { name: "addressee", label: "Assign to", example: "Anybody" },
        ],
        {
          name: "context",
          label: "What the agent needs to know",
          rows: 5,
          example: "The agent starts with no memory of earlier work. Five to fifteen lines are about right.",
        },
      ]}
      verb="Create stage-plan"
      write={async (plan) => {
        const written = await commands.newStagePlan({ ...plan, stage: plan.stage || null, goal: null });
        showSaved(written, `${written.id} is up next`);
        navigate({ to: "/board" });
      }}
    />
  );
}
