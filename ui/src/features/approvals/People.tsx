import { useNavigate } from "@tanstack/react-router";
import { commands, type Person, type Roster, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Detail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { Panel, Tag } from "../../components/surfaces";
import { linkToRequest } from "../../entities/approvals/requests";
import { LostKeyDialog, NoApprover, useSigning } from "../../entities/approvals/signing";
import { useProject } from "../../entities/project/context";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

export function People() {
  return (
    <Panel title="Who may approve">
      <Loaded query={useRead("roster")}>{(roster) => <Approvers roster={roster} />}</Loaded>
    </Panel>
  );
}

function Approvers({ roster: { me, approvers, requests, removed } }: { roster: Roster }) {
  const navigate = useNavigate();
  const { openDialog } = useWriting();
  if (me.kind === "first") {
    return (
      <p className="soft">
        There are no approvers yet. Whoever makes the first decision, or sets the policy, becomes the first
        approver.
      </p>
    );
  }
  const mayRemove = me.kind === "approver" && approvers.length > 1;
  return (
    <div className="stack tight">
      {me.kind !== "approver" && <NoApprover me={me} />}
      <ul className="plain-list">
        {approvers.map((person) => (
          <li className="item row" key={person.id} data-approver={person.name}>
            <Who person={person} />
            {me.kind === "approver" && me.code === person.code && <Tag tone="info">You</Tag>}
            {mayRemove && (
              <Button
                needs="removeApprover"
                aria-label={`Remove ${person.name}`}
                onClick={() => openDialog(<RemoveDialog person={person} />)}
              >
                Remove…
              </Button>
            )}
          </li>
        ))}
        {requests.map((person) => (
          <li className="item row" key={person.id}>
            <Who person={person} />
            <Tag>Has asked to join</Tag>
            <Button onClick={() => navigate(linkToRequest({ kind: "join", id: person.code }))}>Decide</Button>
          </li>
        ))}
        {removed.map((person) => (
          <li className="item row soft" key={person.id}>
            <Who person={person} />
            <Tag>Removed</Tag>
          </li>
        ))}
      </ul>
      <small>
        To add a colleague, ask them to open this project and choose “Ask to join”.{" "}
        {me.kind === "approver" && `Your key is in ${me.key_file || "this browser"}.`}
      </small>
      <Button
        needs="startOver"
        className="text-button"
        data-action="lost-key"
        onClick={() => openDialog(<LostKeyDialog />)}
      >
        I have lost my key or its passphrase
      </Button>
    </div>
  );
}

export function Who({ person: { name, code, since, added_by } }: { person: Person }) {
  const { today } = useProject();
  return (
    <div className="grow">
      {name}
      <small className="detail">
        Code {code} · {moment(since, today)}
        {added_by && ` · let in by ${added_by}`}
      </small>
    </div>
  );
}

export function JoinRequest({ code }: { code: string }) {
  const { openDialog } = useWriting();
  const person = useRead("roster").data?.requests.find((request) => request.code === code);
  if (!person) return null;
  return (
    <Detail
      title={`${person.name} has asked to become an approver`}
      actions={
        <>
          <Button
            needs="removeApprover"
            onClick={() => openDialog(<RemoveDialog person={person} isRequest />)}
          >
            Turn down…
          </Button>
          <Button
            needs="letIn"
            look="main"
            data-action="let-in"
            onClick={() => openDialog(<LetInDialog person={person} />)}
          >
            Let them in…
          </Button>
        </>
      }
    >
      <p>An approver can approve agents' requests, change the policy, and let others in or remove them.</p>
      <CodeCheck person={person} />
    </Detail>
  );
}

function CodeCheck({ person: { name, code } }: { person: Person }) {
  return (
    <div>
      <p>
        Anybody can ask under any name, and so can an agent. Ask {name} for their code, and check that it
        matches the code below.
      </p>
      <p className="key-code">{code}</p>
    </div>
  );
}

function LetInDialog({ person }: { person: Person }) {
  const { showSaved } = useWriting();
  const signing = useSigning();
  return (
    <FormDialog
      title={`Let ${person.name} in`}
      draft="let-in"
      fields={[]}
      part={signing}
      verb="Let them in"
      write={async () =>
        showSaved(await commands.letIn(person.code, signing.credentials), `${person.name} is now an approver`)
      }
    >
      <CodeCheck person={person} />
    </FormDialog>
  );
}

function RemoveDialog({ person, isRequest }: { person: Person; isRequest?: boolean }) {
  const { showSaved } = useWriting();
  const signing = useSigning();
  const verb = isRequest ? "Turn down" : "Remove";
  return (
    <FormDialog
      title={`${verb} ${person.name}`}
      draft="remove"
      fields={[]}
      part={signing}
      verb={verb}
      isDangerous
      write={async () =>
        showSaved(
          await commands.removeApprover(person.code, signing.credentials),
          `${person.name} is not an approver`,
        )
      }
    >
      <p>
        {!isRequest && "Any of their approvals that have not been used yet will no longer count. "}This cannot
        be undone for the key {person.code}. They can ask again with a new key.
      </p>
    </FormDialog>
  );
}
