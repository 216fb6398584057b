import { type AgentLaunchers, commands, useRead } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { FormDialog } from "../writing/FormDialog";

export function LaunchersDialog() {
  return <Loaded query={useRead("launchers")}>{(now) => <Form now={now} />}</Loaded>;
}

function Form({ now }: { now: AgentLaunchers }) {
  const minutes = Math.ceil(now.silence_seconds / 60);
  const whole = (typed = "", usual: number) =>
    Math.min(Math.max(Math.round(Number(typed)) || usual, 1), 10_000);
  return (
    <FormDialog
      title="Running agents"
      draft={null}
      isPersonal
      fields={[
        [
          {
            name: "limit",
            label: "Agents at once",
            initial: String(now.limit),
            isNumber: true,
            isRequired: true,
          },
          {
            name: "minutes",
            label: "Minutes of silence allowed",
            initial: String(minutes),
            isNumber: true,
            isRequired: true,
          },
        ],
        ...now.agents.map(({ name, title, command }) => ({
          name: `command-${name}`,
          label: `Command for ${title}`,
          initial: command,
        })),
      ]}
      verb="Save"
      write={async (values: Record<string, string>) => {
        await commands.setLaunchers({
          limit: whole(values.limit, now.limit),
          silence_seconds: 60 * whole(values.minutes, minutes),
          agents: now.agents.map((one) => ({ ...one, command: values[`command-${one.name}`] ?? "" })),
        });
      }}
    >
      <p className="soft">
        These settings are for this computer, and no project can change them. Each agent signs in by itself,
        so Baton holds no key.
      </p>
    </FormDialog>
  );
}
