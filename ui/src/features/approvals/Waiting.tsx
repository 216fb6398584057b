import { useNavigate } from "@tanstack/react-router";
import { Stamp } from "lucide-react";
import { type Request, type RequestKind, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Detail, Entry, ListAndDetail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { useDefaultSelection } from "../../components/routing/selection";
import { Empty, Tag } from "../../components/surfaces";
import { linkToRequest, REQUESTS, whoAndWhy } from "../../entities/approvals/requests";
import { linkToFile, linkToItem } from "../../entities/files/links";
import { BadgeTag } from "../../entities/items/BadgeTag";
import { useMoves } from "../../entities/items/moves";
import { Prose } from "../../entities/markdown/Prose";
import { useProject } from "../../entities/project/context";
import { idBeside } from "../../entities/project/items";
import { StepDecisions, StepNotices } from "../../entities/steps/StepPanels";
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
  useDefaultSelection(chosen && chosen.id !== item ? linkToRequest(chosen) : undefined);
  return (
    <Loaded query={query}>
      {(requests) =>
        chosen ? (
          <ListAndDetail list={<Queue requests={requests} chosen={chosen} />}>
            <Shown key={chosen.id} chosen={chosen} />
          </ListAndDetail>
        ) : (
          <Empty icon={Stamp} title="Nothing is waiting for a decision">
            When an agent asks to do something that needs your approval, it appears here.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Queue({ requests, chosen }: { requests: Request[]; chosen: Chosen }) {
  const navigate = useNavigate();
  const { today } = useProject();
  const [shown, more] = useShowMore(requests, 100);
  if (requests.length === 0) return <p className="soft">Nothing else is waiting for a decision.</p>;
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
            onClick={() => navigate(linkToRequest(request))}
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
      return <SignOff target={id} />;
    case "step":
      return <StepReview path={id} />;
    case "join":
      return <JoinRequest code={id} />;
    case "trust":
      return <FirstApproverChoice />;
  }
}

function SignOff({ target }: { target: string }) {
  const moves = useMoves();
  return (
    <Loaded query={useRead("itemCard", target)}>
      {(card) => (
        <Detail
          above={idBeside(card)}
          title={card.title}
          actions={
            <>
              <Button onClick={() => moves["send-back"](card)}>Send back…</Button>
              <Button needs="close" look="main" onClick={() => moves.close(card)}>
                Review and close…
              </Button>
            </>
          }
        >
          <p>
            This card is ready. In this project, a person has to sign off before a card is closed.{" "}
            <Link {...linkToItem(card.key)}>Open the card and its evidence.</Link>
          </p>
          <div className="row wrap">
            {card.badges.map((badge, index) => (
              <BadgeTag key={index} badge={badge} />
            ))}
          </div>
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
            above={<Link {...linkToFile(path)}>{path}</Link>}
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
