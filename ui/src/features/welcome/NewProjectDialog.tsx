import { commands, type Storage } from "../../backend";
import { FormDialog } from "../../entities/writing/FormDialog";
import { DEADLINE } from "../../entities/writing/fields";
import { useWriting } from "../../entities/writing/Writing";

const STORAGE: { value: Storage; text: string }[] = [
  { value: "tracked", text: "With the project, in its history" },
  { value: "external", text: "In shared storage elsewhere" },
  { value: "ignored", text: "Only on each person’s computer" },
];

export function NewProjectDialog({ folder }: { folder: string }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above={folder}
      title="Start a project"
      draft="project"
      fields={[
        {
          name: "goal",
          label: "The goal",
          rows: 2,
          isRequired: true,
          example: "Include a number or a date, such as “Move 95% of our 1,200 contracts to the new system”.",
        },
        [
          { name: "name", label: "A short name" },
          { name: "deadline", label: "Deadline", ...DEADLINE },
        ],
        {
          name: "stages",
          label: "The stages, one per line",
          rows: 3,
          example: "Take stock: every contract is in one list\nMove them: the totals match",
        },
        { name: "workspace", label: "Where the source files are kept", options: STORAGE, initial: "tracked" },
      ]}
      verb="Start project"
      startsRepository
      write={async ({ stages, workspace, ...project }) => {
        const written = await commands.init({
          ...project,
          stages: stages.split("\n"),
          workspace: workspace as Storage,
        });
        showSaved({ ...written, operation: null }, "The project has started, and its first plan is PLAN-v1");
      }}
    >
      <p className="soft">
        Baton writes the first plan and the instructions for agents. No existing files are overwritten.
      </p>
    </FormDialog>
  );
}
