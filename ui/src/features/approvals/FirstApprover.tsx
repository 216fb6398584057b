// All trust leads back to the first approver, whom each computer remembers for itself.

import { catchUp, commands, may, type Person, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Detail } from "../../components/ListAndDetail";
import { Link } from "../../components/routing/Link";
import { Notice, Tag } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { StartOverDialog } from "../../entities/approvals/signing";
import { useWriting } from "../../entities/writing/Writing";
import { Who } from "./People";

function trust({ id }: Person): void {
  commands.trustFirstApprover(id).then(catchUp, showFailure);
}

export function FirstApproverNotice() {
  const roster = useRead("roster").data;
  const { openDialog } = useWriting();
  const first = roster?.firsts.find(({ id }) => id === roster.project);
  if (roster?.standing.kind !== "unconfirmed" || !first || !may("trustFirstApprover")) return null;
  return (
    <Notice
      tone="info"
      title={`Is ${first.name} this project's first approver?`}
      action={
        <>
          <Button needs="startOver" onClick={() => openDialog(<StartOverDialog />)}>
            No…
          </Button>
          <Button needs="trustFirstApprover" data-action="trust" onClick={() => trust(first)}>
            Yes
          </Button>
        </>
      }
    >
      <p>
        Every approval depends on this being the right person. Ask them whether their code is {first.code}.
      </p>
    </Notice>
  );
}

export function FirstApproverChoice() {
  const roster = useRead("roster").data;
  const { openDialog } = useWriting();
  if (!roster) return null;
  if (roster.standing.kind === "altered") {
    return (
      <Detail title="The list of approvers has been tampered with">
        <p>
          {roster.standing.path} has been changed outside Baton. No approval counts until this file is
          restored or deleted. <Link to="/findings">See “Problems and warnings” for how to fix this.</Link>
        </p>
      </Detail>
    );
  }
  return (
    <Detail
      title="The project's first approver has changed"
      actions={
        <Button needs="startOver" onClick={() => openDialog(<StartOverDialog />)}>
          Trust none and reset approvers…
        </Button>
      }
    >
      <p>
        A colleague may have reset the approvers after losing their key, or an agent may be trying to approve
        its own work. Ask the person for their code before you trust anybody new.
      </p>
      <ul className="plain-list">
        {roster.firsts.map((first) => (
          <li className="item row" key={first.id}>
            <Who person={first} />
            <Tag tone={first.id === roster.project ? "ok" : "warn"}>
              {first.id === roster.project ? "Trusted so far" : "Not trusted here"}
            </Tag>
            <Button needs="trustFirstApprover" onClick={() => trust(first)}>
              {first.id === roster.project ? "Keep" : "Trust"}
            </Button>
          </li>
        ))}
      </ul>
    </Detail>
  );
}
