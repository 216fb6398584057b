import "./memory.css";

import { type CurrentTaskView, commands, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { capitalised, duration } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Panel, Tag, ToneIcon } from "../../components/surfaces";
import { linkToDocument } from "../files/links";
import { Fields } from "../markdown/Outline";
import { WithIds } from "../markdown/WithIds";
import { useMinutesUntil } from "../project/clock";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

const isDone = (status: string | null) => /^(done|completed?)$/i.test(status ?? "");

export function CurrentTask() {
  const query = useRead("currentTask");
  const { openDialog, writeNow, showSaved } = useWriting();
  const finish = () =>
    writeNow(async () => showSaved(await commands.finishCurrentTask(), "The task is done"));
  const actions = query.data && (
    <>
      {query.data.title && !isDone(query.data.status) && (
        <Button needs="finishCurrentTask" onClick={finish}>
          Mark as done
        </Button>
      )}
      <Button needs="setCurrentTask" data-action="set-task" onClick={() => openDialog(<CurrentTaskDialog />)}>
        Set task…
      </Button>
    </>
  );
  return (
    <Panel title="Current task" action={actions}>
      <Loaded query={query}>{(task) => <Shown task={task} />}</Loaded>
    </Panel>
  );
}

function Shown({
  task: { path, is_empty, title, status, since, completed, other_fields },
}: {
  task: CurrentTaskView;
}) {
  if (is_empty) return <p className="soft">There is no current task.{path && ` ${path} is empty.`}</p>;
  return (
    <div className="stack tight" data-current-task>
      {title ? (
        <p className="current-task">
          <WithIds>{title}</WithIds>
        </p>
      ) : (
        <p className="soft">{path} does not name a task. Its contents are shown below.</p>
      )}
      <div className="row">
        {status && (
          <Tag tone={isDone(status) ? "ok" : "info"}>{capitalised(status.replace(/[_-]/g, " "))}</Tag>
        )}
        {since && <Age since={since} />}
      </div>
      {completed.length > 0 && <h3>Completed in this run</h3>}
      {completed.map((text, index) => (
        <p className="marked-line" key={index}>
          <ToneIcon tone="ok" /> {text}
        </p>
      ))}
      {other_fields.length > 0 && (
        <details open={!title}>
          <summary>Other details in the file</summary>
          <Fields fields={other_fields} />
          {path && (
            <Link className="text-button" {...linkToDocument(path)}>
              Open the file
            </Link>
          )}
        </details>
      )}
    </div>
  );
}

function Age({ since }: { since: string }) {
  const minutes = -useMinutesUntil(since);
  return <small>{minutes < 1 ? "Just now" : `${duration(minutes)} ago`}</small>;
}

export function CurrentTaskDialog() {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title="Set the current task"
      draft="current-task"
      fields={[
        { name: "title", label: "What should the agent work on in its next run?", rows: 2, isRequired: true },
      ]}
      verb="Set task"
      write={async ({ title }) =>
        showSaved(
          await commands.setCurrentTask({ title, status: null, completed: null }),
          "The current task has been set",
        )
      }
    />
  );
}
