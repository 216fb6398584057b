import { type NavigateOptions, useNavigate } from "@tanstack/react-router";
import { type DecisionVerdict, type ProposalDetails, type ResourceView, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Detail, Section } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice, Tag } from "../../components/surfaces";
import { linkToRequest } from "../../entities/approvals/requests";
import { inWords } from "../../entities/branches/location";
import { ChangedLines } from "../../entities/changes/Changes";
import { linkToFile } from "../../entities/files/links";
import { Runs } from "../../entities/markdown/Runs";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { useWriting } from "../../entities/writing/Writing";
import { DecisionDialog } from "./DecisionDialog";
import { linkToProposal, linkToTrail } from "./links";
import { Patch } from "./Patch";
import { DECIDED, STATES, whereItRuns } from "./states";
import { TaskFacts } from "./Tasks";

/** All that a person needs in order to decide. */
export function Proposal({ id }: { id: string }) {
  const { today } = useProject();
  return (
    <Loaded query={useRead("proposal", id)}>
      {(view) => (
        <Detail
          above={`${view.by} asked ${moment(view.at, today)}${view.location ? ` ${inWords(view.location)}` : ""}${view.is_agent_waiting ? ", and is waiting for the answer" : ""}`}
          title={<WithIds>{view.action}</WithIds>}
          actions={view.verdicts.some((verdict) => isOffered(view, verdict)) && <Verdicts view={view} />}
        >
          <ProposalStatus view={view} />
          <p className="keep-lines">
            <WithIds>{view.reason}</WithIds>
          </p>
          {view.replaces && <SinceBefore replaces={view.replaces} />}
          <Section title="What this request affects">
            <ul className="plain-list">
              {view.resources.map((resource) => (
                <Resource
                  key={resource.name}
                  resource={resource}
                  hasChanged={view.changed.includes(resource.name)}
                />
              ))}
            </ul>
            {view.resources.length === 0 && (
              <p className="soft">The request does not list any files or anything else.</p>
            )}
          </Section>
          {view.command && (
            <Section title="The only command that the agent may run">
              <pre className="command">{view.command}</pre>
              <p className="soft" data-folder>
                The command runs {whereItRuns(view.folder)}.
              </p>
            </Section>
          )}
          {view.diff.length > 0 && <Patch proposal={view} />}
          <Evidence evidence={view.evidence} />
          {view.task && (
            <Section title="The task that this request belongs to">
              <TaskFacts task={view.task} />
            </Section>
          )}
          {view.decisions.length > 0 && <Decisions decisions={view.decisions} />}
          <Link className="text-button" {...linkToFile(view.path)}>
            Open the request's file
          </Link>
        </Detail>
      )}
    </Loaded>
  );
}

const BUTTONS: [DecisionVerdict, string][] = [
  ["revoke", "Revoke…"],
  ["reject", "Reject…"],
  ["request-changes", "Ask for changes…"],
  ["grant", "Approve…"],
];

/** An approval that holds is revoked, and anything else that can still be decided is decided. */
function isOffered({ state, verdicts }: ProposalDetails, verdict: DecisionVerdict): boolean {
  const isRepeat =
    (state === "rejected" && verdict === "reject") ||
    (state === "changes-requested" && verdict === "request-changes");
  return verdicts.includes(verdict) && (verdict === "revoke") === (state === "valid") && !isRepeat;
}

function Verdicts({ view }: { view: ProposalDetails }) {
  const { openDialog } = useWriting();
  return BUTTONS.filter(([verdict]) => isOffered(view, verdict)).map(([verdict, text]) => (
    <Button
      key={verdict}
      data-action={verdict}
      look={verdict === "grant" && view.is_open ? "main" : "plain"}
      onClick={() => openDialog(<DecisionDialog shown={view} verdict={verdict} />)}
    >
      {text}
    </Button>
  ));
}

function ProposalStatus({
  view: { state, message, obstacle, used_by, replaced_by },
}: {
  view: ProposalDetails;
}) {
  const navigate = useNavigate();
  const [name, tone] = STATES[state];
  const onward: [string, NavigateOptions] | undefined = used_by
    ? ["See what the agent did", linkToTrail(used_by)]
    : replaced_by
      ? ["Open the newer request", linkToRequest({ kind: "proposal", id: replaced_by })]
      : undefined;
  return (
    <>
      {state !== "pending" && (
        <Notice
          tone={tone === "plain" ? "info" : tone}
          title={name}
          action={onward && <Button onClick={() => navigate(onward[1])}>{onward[0]}</Button>}
        >
          <p data-state={state}>{message}</p>
        </Notice>
      )}
      {obstacle && (
        <Notice tone="warn" title="An approval will not be enough">
          <p>{obstacle}</p>
        </Notice>
      )}
    </>
  );
}

function SinceBefore({ replaces }: { replaces: NonNullable<ProposalDetails["replaces"]> }) {
  const { id, note, texts, patch, moved_on } = replaces;
  return (
    <Section title="What changed since the previous request">
      <div className="stack tight" data-replaces={id}>
        {note && <blockquote className="quoted">{note}</blockquote>}
        {texts.map(([label, runs]) => (
          <p key={label}>
            <small>{label}</small> <Runs runs={runs} />
          </p>
        ))}
        {patch.length > 0 && (
          <details open={patch.length <= 8}>
            <summary>The lines that differ between the two requests</summary>
            <ChangedLines lines={patch} />
          </details>
        )}
        {moved_on.length > 0 && <p>These have changed in the meantime: {moved_on.join(", ")}</p>}
        {texts.length + patch.length + moved_on.length === 0 && (
          <p>Nothing has changed. The agent is asking for the same thing again.</p>
        )}
        <Link className="text-button" {...linkToProposal(id)}>
          Open the previous request
        </Link>
      </div>
    </Section>
  );
}

const RESOURCES: Record<ResourceView["kind"], string | null> = {
  file: null,
  folder: "Everything in this folder",
  branch: "A branch",
  new: "New",
  elsewhere: "Outside the project",
};

function Resource({ resource: { name, kind }, hasChanged }: { resource: ResourceView; hasChanged: boolean }) {
  return (
    <li className="row wrap">
      {kind === "file" ? <Link {...linkToFile(name)}>{name}</Link> : name}
      {RESOURCES[kind] && <Tag>{RESOURCES[kind]}</Tag>}
      {hasChanged && (
        <Tag tone="warn" hasIcon>
          Changed since the request
        </Tag>
      )}
    </li>
  );
}

function Evidence({ evidence }: { evidence: ProposalDetails["evidence"] }) {
  return (
    <Section title="Evidence">
      {evidence.length === 0 && <p className="soft">The agent gave no evidence.</p>}
      <ul className="plain-list stack tight">
        {evidence.map(({ id, summary, source, is_file, has_changed }) => (
          <li key={id}>
            <p className="keep-lines">{summary}</p>
            <small className="detail">
              From {is_file ? <Link {...linkToFile(source)}>{source}</Link> : source}{" "}
              {has_changed && (
                <Tag tone="warn" hasIcon>
                  Changed since the agent read it
                </Tag>
              )}
            </small>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Decisions({ decisions }: { decisions: ProposalDetails["decisions"] }) {
  const { today } = useProject();
  return (
    <Section title="Decisions">
      <ul className="plain-list stack tight">
        {decisions.map(({ id, verdict, by, at, note, distrust }) => (
          <li key={id}>
            {DECIDED[verdict]}{" "}
            <small>
              {by} · {moment(at, today)}
            </small>
            {note && <p className="soft keep-lines">{note}</p>}
            {distrust && (
              <p className="toned" data-tone="bad">
                This decision does not count. {distrust}
              </p>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
