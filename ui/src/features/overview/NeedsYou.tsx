import { useNavigate } from "@tanstack/react-router";
import type { ProjectNeed as Need } from "../../backend";
import { number } from "../../components/format";
import { Loading } from "../../components/Loaded";
import { Panel } from "../../components/surfaces";
import { mayMove, useMoves } from "../../entities/items/moves";
import { PersonChecksDialog } from "../../entities/items/PersonChecks";
import { NeedRow } from "../../entities/needs/NeedRow";
import { wordingOf } from "../../entities/needs/wording";
import { useProject } from "../../entities/project/context";
import { AnswerDialog } from "../../entities/questions/dialogs";
import { useWriting } from "../../entities/writing/Writing";

/** It shows none until all are known, so that no button moves from under the pointer. */
export function NeedsYou({ needs, total }: { needs: Need[] | undefined; total: number }) {
  return (
    <Panel title="Needs you">
      {needs === undefined ? (
        <Loading>Checking the project…</Loading>
      ) : needs.length === 0 ? (
        <p className="soft">
          Nothing is waiting for you. Approvals, work to review, questions and problems will appear here.
        </p>
      ) : (
        <ul className="plain-list">
          {needs.map((need, index) => (
            <OneNeed key={index} need={need} isFirst={index === 0} />
          ))}
          {total > needs.length && (
            <li className="item soft">
              {number(total - needs.length)} more will appear as you deal with these.
            </li>
          )}
        </ul>
      )}
    </Panel>
  );
}

export function NeedsOthers({ needs }: { needs: Need[] }) {
  return (
    <Panel title="Waiting for others">
      <ul className="plain-list">
        {needs.map((need, index) => (
          <OneNeed key={index} need={need} isFirst={false} />
        ))}
      </ul>
    </Panel>
  );
}

/** What has a dialog of its own is dealt with here, and the rest on its screen. */
function OneNeed({ need, isFirst }: { need: Need; isFirst: boolean }) {
  const navigate = useNavigate();
  const moves = useMoves();
  const { openDialog } = useWriting();
  const wording = wordingOf(need, useProject().today);
  const act = () => {
    if (need.kind === "review" && mayMove("close")) moves.close(need.card);
    else if (need.kind === "merge" && mayMove("merge")) moves.merge(need.card);
    else if (need.kind === "checklist") openDialog(<PersonChecksDialog target={need.card.key} />);
    else if (need.kind === "question") openDialog(<AnswerDialog path={need.path} title={need.title} />);
    else void navigate(wording.link);
  };
  return <NeedRow {...{ need, wording, isFirst }} onAct={act} />;
}
