import { useNavigate } from "@tanstack/react-router";
import { Stamp } from "lucide-react";
import { type ProposalRow, read, useRead } from "../../backend";
import { moment } from "../../components/format";
import { Entry, ListAndDetail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { PagedList } from "../../components/PagedList";
import { useDefaultSelection } from "../../components/routing/selection";
import { Empty, Tag } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { linkToProposal } from "./links";
import { Proposal } from "./Proposal";
import { STATES } from "./states";

export function History({ item }: { item?: string }) {
  const navigate = useNavigate();
  const { today } = useProject();
  const newest = useRead("proposals", { offset: 0, limit: 1 }).data?.[0]?.id;
  useDefaultSelection(!item && newest ? linkToProposal(newest) : undefined);
  const entry = ({ id, state, action, by, at }: ProposalRow) => (
    <Entry
      data-proposal={id}
      tag={<Tag tone={STATES[state][1]}>{STATES[state][0]}</Tag>}
      when={moment(at, today)}
      title={action}
      detail={by}
      isSelected={id === item}
      onClick={() => navigate(linkToProposal(id))}
    />
  );
  return (
    <Loaded query={useRead("proposalCount")}>
      {(count) =>
        count === 0 ? (
          <Empty icon={Stamp} title="No agent has asked for approval yet">
            Every request that an agent makes is kept here, with the decision on it.
          </Empty>
        ) : (
          <ListAndDetail
            list={
              <PagedList
                label="Requests"
                count={count}
                rowHeight={84}
                query={(page) => read("proposals", page)}
                keyOf={(row: ProposalRow) => row.id}
              >
                {entry}
              </PagedList>
            }
          >
            {item && <Proposal key={item} id={item} />}
          </ListAndDetail>
        )
      }
    </Loaded>
  );
}
