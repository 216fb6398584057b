import { Stamp } from "lucide-react";
import { type Request, type RequestKind, useRead } from "../../backend";
import { REQUESTS, routeToRequest, whoAndWhy } from "../../components/approvals/requests";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Link } from "../../components/Link";
import { Detail, Entry, ListAndDetail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Prose } from "../../components/markdown/Prose";
import { useMoves } from "../../components/moves";
import { useProject } from "../../components/project";
import { navigate, routeTo, usePinned } from "../../components/route";
import { StepDecisions, StepNotices } from "../../components/steps/StepPanels";
import { Empty, Tag } from "../../components/surfaces";
import { FirstApproverChoice } from "./FirstApprover";
import { JoinRequest } from "./People";
import { Proposal } from "./Proposal";
import { Trail } from "./Trail";

type Chosen = Pick<Request, "kind" | "id">;

export function Waiting({ kind, item }: { kind?: RequestKind; item?: string }) {
  const query = useRead("queue");
  // A proposal or an action stays in view once it is settled, so that one sees what came of it.
  const stays = kind === "proposal" || kind === "action" || query.data?.some(({ id }) => id === item);
  const chosen: Chosen | undefined = kind && item && stays ? { kind, id: item } : query.data?.[0];
  usePinned(chosen && chosen.id !== item ? routeToRequest(chosen) : undefined);
  return (
    <Loaded query={query}>
      {(requests) =>
        chosen ? (
          <ListAndDetail list={<Queue requests={requests} chosen={chosen} />}>
            <Shown key={chosen.id} chosen={chosen} />
          </ListAndDetail>
        ) : (
          <Empty icon={Stamp} title="Nothing waits for a decision">
            When an agent asks to do something that needs your approval, it appears here.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Queue({ requests, chosen }: { requests: Request[]; chosen: Chosen }) {
  const { today } = useProject();
  const [shown, more] = useShowMore(requests, 100);
  if (requests.length === 0) return <p className="soft">Nothing else waits for a decision.</p>;
  return (
    <ul className="plain-list paged-list" aria-label="Waiting for a decision">
      {shown.map((request) => (
        <li key={request.id}>
          <Entry
            data-request={request.kind}
            data-proposal={request.kind === "proposal" ? request.id : undefined}
            tag={
              <Tag tone={REQUESTS[request.kind].tone} hasIcon={request.is_urgent}>
                {REQUESTS[request.kind].name}
              </Tag>
            }
            when={request.since ? moment(request.since, today) : undefined}
            title={request.title}
            detail={whoAndWhy(request)}
            isSelected={request.id === chosen.id}
            onClick={() => navigate(routeToRequest(request))}
          />
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

function Shown({ chosen: { kind, id } }: { chosen: Chosen }) {
  switch (kind) {
    case "proposal":
      return <Proposal id={id} />;
    case "action":
      return <Trail actionKey={id} />;
    case "sign-off":
      return <SignOff path={id} />;
    case "step":
      return <StepReview path={id} />;
    case "join":
      return <JoinRequest code={id} />;
    case "trust":
      return <FirstApproverChoice />;
  }
}

function SignOff({ path }: { path: string }) {
  const moves = useMoves();
  return (
    <Loaded query={useRead("stagePlan", path)}>
      {({ card }) => (
        <Detail
          above={card.id}
          title={card.title}
          actions={
            <>
              <Button onClick={() => moves["send-back"](card)}>Send back…</Button>
              <Button look="main" onClick={() => moves.close(card)}>
                Review and close…
              </Button>
            </>
          }
        >
          <p>
            This stage-plan is ready, and the project closes one only with a person's sign-off.{" "}
            <Link to={routeTo(path)}>Open it and its artifacts.</Link>
          </p>
          {card.verify && <p className="soft">{card.verify.headline}</p>}
        </Detail>
      )}
    </Loaded>
  );
}

function StepReview({ path }: { path: string }) {
  return (
    <Loaded query={useRead("document", path)}>
      {({ step, title }) =>
        step && (
          <Detail
            above={<Link to={routeTo(path)}>{path}</Link>}
            title={title}
            actions={<StepDecisions step={step} />}
          >
            <StepNotices step={step} />
            <Prose path={path} />
          </Detail>
        )
      }
    </Loaded>
  );
}
