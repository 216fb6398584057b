import { Ellipsis } from "lucide-react";
import { commands, type TaskStatus, type TaskView, useRead } from "../../backend";
import { Button, Menu } from "../../components/controls";
import { count, lines, moment, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Panel, Tag, type Tone } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { FormDialog } from "../../entities/writing/FormDialog";
import { DEADLINE } from "../../entities/writing/fields";
import { useWriting } from "../../entities/writing/Writing";

const STATUSES: Record<TaskStatus, [string, Tone]> = {
  open: ["Open", "info"],
  stopped: ["Stopped", "warn"],
  done: ["Done", "ok"],
  cancelled: ["Cancelled", "plain"],
};

export function Tasks() {
  const { openDialog } = useWriting();
  const query = useRead("tasks");
  const [shown, more] = useShowMore(query.data ?? [], 50);
  const endings = (task: TaskView) => [
    {
      needs: "endTask" as const,
      text: "Mark as done…",
      run: () => openDialog(<EndTaskDialog task={task} isDone />),
    },
    {
      needs: "endTask" as const,
      text: "Cancel the task…",
      run: () => openDialog(<EndTaskDialog task={task} isDone={false} />),
    },
  ];
  return (
    <Panel
      title="Tasks"
      action={
        <Button needs="openTask" data-action="new-task" onClick={() => openDialog(<NewTaskDialog />)}>
          New task…
        </Button>
      }
    >
      <Loaded query={query}>
        {(tasks) =>
          tasks.length === 0 ? (
            <p className="soft">
              A task tells agents what to do, which files they may change, and when to stop.
            </p>
          ) : (
            <ul className="plain-list">
              {shown.map((task) => (
                <li className="item row" key={task.id} data-task={task.status}>
                  <TaskFacts task={task} />
                  {(task.status === "open" || task.status === "stopped") && (
                    <Menu icon={Ellipsis} label={`End “${task.objective}”`} items={endings(task)} />
                  )}
                </li>
              ))}
              {more && <li className="item">{more}</li>}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function TaskFacts({ task }: { task: TaskView }) {
  const { today } = useProject();
  const { scope, deadline, stop, action_count } = task;
  const facts = [
    `For ${task.requester}`,
    `may change ${scope.join(", ") || "anything"}`,
    deadline && `until ${moment(deadline, today)}`,
    stop.most_actions === null
      ? count(action_count, "action")
      : `${number(action_count)} of ${count(stop.most_actions, "action")}`,
    stop.on_failed_verification && "stops if a check fails",
  ];
  return (
    <div className="grow">
      {task.objective} <Tag tone={STATUSES[task.status][1]}>{STATUSES[task.status][0]}</Tag>
      {[task.stopped_because, ...task.constraints].filter(Boolean).map((text, index) => (
        <p className="soft" key={index}>
          {text}
        </p>
      ))}
      <small className="detail">{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}

const LIMITS = [
  { value: "none", text: "Any number" },
  ...[1, 3, 5, 10, 25, 100].map((most) => ({ value: String(most), text: `At most ${most}` })),
];
const ON_FAILURE = [
  { value: "stop", text: "Stop the task" },
  { value: "go-on", text: "Continue" },
];

export function NewTaskDialog() {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title="New task"
      draft="task"
      fields={[
        { name: "objective", label: "What needs to be done?", isRequired: true },
        {
          name: "scope",
          label: "Files and folders that the agent may change, one per line",
          rows: 2,
          example: "docs\nsrc/**/*.sql",
        },
        { name: "constraints", label: "Rules for the agent, one per line", rows: 2 },
        { name: "deadline", label: "Deadline", ...DEADLINE },
        [
          { name: "most", label: "Number of actions allowed", options: LIMITS, initial: "none" },
          { name: "failure", label: "If a check fails", options: ON_FAILURE, initial: "stop" },
        ],
      ]}
      verb="Create task"
      write={async ({ objective, scope, constraints, deadline, most, failure }) => {
        const stop = { most_actions: Number(most) || null, on_failed_verification: failure === "stop" };
        const task = { objective, requester: "", scope: lines(scope), constraints: lines(constraints), stop };
        showSaved(
          await commands.openTask({ ...task, deadline: null }, deadline),
          "The task has been created",
        );
      }}
    />
  );
}

function EndTaskDialog({ task, isDone }: { task: TaskView; isDone: boolean }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title={task.objective}
      draft={`end-task:${task.id}`}
      fields={[{ name: "note", label: "A note", rows: 2 }]}
      verb={isDone ? "Mark as done" : "Cancel the task"}
      write={async ({ note }) =>
        showSaved(await commands.endTask(task.id, isDone, note), "The task has ended")
      }
    >
      <p className="soft">
        Agents cannot start any more actions for this task, even actions that have been approved.
      </p>
    </FormDialog>
  );
}
