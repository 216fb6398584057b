import { Circle } from "lucide-react";
import { type AuditStep, type Trail as TrailView, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Detail, Section } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice, Tag, ToneIcon } from "../../components/surfaces";
import { linkToFile } from "../../entities/files/links";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { useWriting } from "../../entities/writing/Writing";
import { linkToProposal } from "./links";
import { AcceptDialog, ReconcileButton } from "./Reconcile";
import { outcomeOf } from "./states";

/** One action: what allowed it, what it changed, and every record on the way. */
export function Trail({ actionKey }: { actionKey: string }) {
  const { today } = useProject();
  const { openDialog } = useWriting();
  return (
    <Loaded query={useRead("trail", actionKey)}>
      {(trail) => {
        const isUnknown = trail.outcome === "unknown" && !trail.is_running;
        return (
          <Detail
            above={`${trail.by} · ${moment(trail.at, today)} · ${trail.key}`}
            title={<WithIds>{trail.title}</WithIds>}
            actions={
              isUnknown ? (
                <ReconcileButton trail={trail} />
              ) : (
                trail.unresolved.length > 0 && (
                  <Button
                    needs="accept"
                    data-action="accept"
                    onClick={() => openDialog(<AcceptDialog trail={trail} />)}
                  >
                    Accept problem…
                  </Button>
                )
              )
            }
          >
            {isUnknown && (
              <Notice tone="warn" title="Nobody knows whether this worked">
                <p>
                  This action started but never reported a result, and it cannot run again until the result is
                  known. Look at what the action should have changed, then choose “Record result”.
                </p>
              </Notice>
            )}
            <Answers trail={trail} />
            <Section title="Step by step">
              <ol className="plain-list chain">
                {trail.steps.map((step) => (
                  <Step key={step.id} step={step} />
                ))}
              </ol>
            </Section>
          </Detail>
        );
      }}
    </Loaded>
  );
}

function Answers({ trail }: { trail: TrailView }) {
  const { allowed_by, changed, unresolved, outcome } = trail;
  const [name, tone] = outcomeOf(trail);
  return (
    <dl className="outline answers">
      <dt>Result</dt>
      <dd>
        <Tag tone={tone}>{name}</Tag>
      </dd>
      <dt>Allowed by</dt>
      <dd>
        {allowed_by?.message ?? "Nothing allowed this action, so it never started."}{" "}
        {allowed_by?.proposal && <Link {...linkToProposal(allowed_by.proposal)}>See the request</Link>}
      </dd>
      <dt>Changed</dt>
      <dd>
        {changed.length === 0 && (outcome === "unknown" ? "Not known" : "No file in the project")}
        {changed.map((path) => (
          <p key={path}>
            <Link {...linkToFile(path)}>{path}</Link>
          </p>
        ))}
      </dd>
      <dt>Unresolved</dt>
      <dd>
        {unresolved.length === 0 && "Nothing"}
        {unresolved.map((what) => (
          <p key={what} className="marked-line">
            <ToneIcon tone="warn" />
            {what}
          </p>
        ))}
      </dd>
    </dl>
  );
}

function Step({ step: { kind, text, details, by, at, path, is_good } }: { step: AuditStep }) {
  const { today } = useProject();
  return (
    <li data-step={kind}>
      {is_good === null ? <Circle size={16} className="soft" /> : <ToneIcon tone={is_good ? "ok" : "bad"} />}
      <WithIds>{text}</WithIds>
      {details.map((detail, index) => (
        <p key={index} className="soft keep-lines">
          {detail}
        </p>
      ))}
      <small className="detail">
        {by} · {moment(at, today)} · <Link {...linkToFile(path)}>Open the record</Link>
      </small>
    </li>
  );
}
