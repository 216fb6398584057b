// What a step's page has above its text, and beside it.

import { useState } from "react";
import { commands, type Severity, type StepView, useRead } from "../../backend";
import { Button, Select } from "../../components/controls";
import { capitalised, moment, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice, Panel, ProgressBar, Tag, type Tone } from "../../components/surfaces";
import { Changed } from "../changes/Changes";
import { linkToFile } from "../files/links";
import { Blocks } from "../markdown/Blocks";
import { useProject } from "../project/context";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";
import { STEP_STATES } from "./Workflow";

export function StepNotices({ step }: { step: StepView }) {
  return (
    <>
      {step.state === "blocked" && (
        <Notice tone="bad" title="This step is blocked">
          <div className="prose" data-blocked>
            <Blocks blocks={step.blocked_on} />
            {step.blocked_on.length === 0 && <p>The file does not say what is blocking this step.</p>}
            {step.recovery.length > 0 && <h3>How to recover</h3>}
            <Blocks blocks={step.recovery} />
          </div>
        </Notice>
      )}
      {step.state === "stale" && step.changed_inputs.length === 0 && (
        <Notice tone="warn" title="This step was rewritten after it was approved">
          <p>The approval no longer counts. Read the step again and make a new decision.</p>
        </Notice>
      )}
      {step.changed_inputs.length > 0 && (
        <Notice tone="warn" title="This step is out of date">
          <p>
            {step.changed_inputs.join(", ")} changed after this step was written. Ask an agent to run the step
            again.
          </p>
        </Notice>
      )}
    </>
  );
}

export function StepDecisions({ step }: { step: StepView }) {
  const { openDialog } = useWriting();
  return (
    <>
      {step.approval && step.approval !== "needs-revision" && (
        <Button data-action="revise" onClick={() => openDialog(<StepDialog step={step} isReady={false} />)}>
          Send back…
        </Button>
      )}
      {step.approval && step.approval !== "ready" && (
        <Button
          look="main"
          data-action="approve"
          onClick={() => openDialog(<StepDialog step={step} isReady />)}
        >
          Approve…
        </Button>
      )}
    </>
  );
}

function StepDialog({ step, isReady }: { step: StepView; isReady: boolean }) {
  const { showSaved } = useWriting();
  const hasChanged = (useRead("document", step.path).data?.step?.version ?? step.version) !== step.version;
  const verb = isReady ? "Approve" : "Send back";
  return (
    <FormDialog
      above={verb}
      title={step.title}
      draft={`step:${verb}:${step.path}`}
      fields={[
        { name: "note", label: isReady ? "A note" : "What has to change?", rows: 3, isRequired: !isReady },
      ]}
      verb={verb}
      write={async ({ note }) =>
        showSaved(
          await commands.decideStep(step.path, isReady, note, step.version),
          isReady ? "The step has been approved" : "The step has been sent back",
        )
      }
    >
      {hasChanged && (
        <Notice
          tone="warn"
          title="This step changed while you were looking. Choose Cancel and read it again."
        />
      )}
      <StepFacts step={step} />
    </FormDialog>
  );
}

const SEVERITIES: Record<Severity, Tone> = {
  critical: "bad",
  high: "bad",
  medium: "warn",
  low: "plain",
  info: "plain",
  unknown: "plain",
};

function StepFacts({
  step: { state, status, generated, command, boxes, tests, findings, inputs, missing_inputs },
}: {
  step: StepView;
}) {
  const { today } = useProject();
  const [name, tone] = STEP_STATES[state];
  return (
    <ul className="plain-list">
      <li className="item row wrap">
        <Tag tone={tone}>{state === "unknown" && status ? status : name}</Tag>
        <small>{[command, generated && moment(generated, today)].filter(Boolean).join(" · ")}</small>
      </li>
      {boxes.total > 0 && (
        <li className="item" data-boxes>
          {number(boxes.done)} of {number(boxes.total)} ticked
          <ProgressBar
            percent={(100 * boxes.done) / boxes.total}
            tone={boxes.done === boxes.total ? "ok" : "info"}
          />
        </li>
      )}
      {tests && (
        <li className="item row wrap">
          <Tag tone="ok">{number(tests.passed)} passed</Tag>
          <Tag tone={tests.failed > 0 ? "bad" : "plain"}>{number(tests.failed)} failed</Tag>
          <Tag>{number(tests.skipped)} skipped</Tag>
          {tests.is_unclear && <small>Some cells in the table do not contain a number.</small>}
        </li>
      )}
      {findings.length > 0 && (
        <li className="item row wrap">
          Problems found
          {findings.map(([severity, many]) => (
            <Tag key={severity} tone={SEVERITIES[severity]}>
              {number(many)} {severity}
            </Tag>
          ))}
        </li>
      )}
      {inputs.map((path) => (
        <li className="item" key={path}>
          <small>From</small>{" "}
          {missing_inputs.includes(path) ? `${path} (missing)` : <Link {...linkToFile(path)}>{path}</Link>}
        </li>
      ))}
    </ul>
  );
}

export function StepPanel({ step }: { step: StepView }) {
  return (
    <Panel title="This step">
      <StepFacts step={step} />
    </Panel>
  );
}

/** Sets this file against another version of the same artifact. */
export function Comparison({ step: { path, versions } }: { step: StepView }) {
  const at = versions.indexOf(path);
  const [other, setOther] = useState(versions[at - 1] ?? versions[1] ?? path);
  const [old, newer] = versions.indexOf(other) < at ? [other, path] : [path, other];
  const name = (file: string) => capitalised(file.split("/").at(-1) ?? file);
  const options = versions.filter((file) => file !== path).map((file) => ({ value: file, text: name(file) }));
  return (
    <article className="sheet stack">
      <div className="row">
        <Select label="Compare with" options={options} value={other} onChange={setOther} />
        <small>
          From {name(old)} to {name(newer)}
        </small>
      </div>
      <Loaded query={useRead("compareFiles", old, newer)}>
        {(difference) => <Changed difference={difference} />}
      </Loaded>
    </article>
  );
}
