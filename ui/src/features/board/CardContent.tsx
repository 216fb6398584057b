import "../../entities/items/items.css";

import { memo } from "react";
import { type ItemCard, useRead } from "../../backend";
import { capitalised, day } from "../../components/format";
import { ProgressBar, Tag } from "../../components/surfaces";
import { isLive, RunTag, useRunsOf } from "../../entities/agents/runs";
import { BadgeTag } from "../../entities/items/BadgeTag";
import { HolderTag } from "../../entities/leases/Holder";
import { useProject } from "../../entities/project/context";
import { onTheBoard, useConvention } from "../../entities/project/conventions";
import { idBeside, isClosed, unlessIn, withId } from "../../entities/project/items";

/** The item's page has the rest. */
const MOST_LABELS = 2;

/** Every card is drawn again whenever a drag enters a column, and its content need not be. */
export const CardContent = memo(PlainCardContent);

function PlainCardContent({ card }: { card: ItemCard }) {
  const project = useProject();
  const { today } = project;
  const about = useConvention(card);
  const group = useRead("itemFacets").data?.groups.find(({ key }) => key === card.group);
  const { tasks, fault } = card;
  const isMixed = onTheBoard(project).length > 1;
  const isOpen = !isClosed(card);
  const [run] = useRunsOf(card.key);
  const owner = unlessIn(card.lease?.holder ?? "", card.owner);
  return (
    <>
      <span className="card-top">
        <small className="truncate" title={group && withId(group.code, group.title)}>
          {[idBeside(card), group?.code && group.title, isMixed && about.title].filter(Boolean).join(" · ")}
        </small>
        {!isOpen && card.closed_on && (
          <small className="nowrap">{capitalised(day(card.closed_on, today, "short"))}</small>
        )}
      </span>
      <span className="card-title">{card.title}</span>
      {isOpen && tasks.done > 0 && tasks.done < tasks.total && (
        <ProgressBar percent={(100 * tasks.done) / tasks.total} />
      )}
      <span className="item-tags">
        {card.badges.map((badge, index) => (
          <BadgeTag key={index} badge={badge} />
        ))}
        {isOpen && run && <RunTag run={run} />}
        {card.lease && !(run && isLive(run)) && <HolderTag lease={card.lease} />}
        {isOpen && card.priority && card.priority !== "medium" && (
          <Tag>{capitalised(card.priority)} priority</Tag>
        )}
        {isOpen && owner && <Tag tone="info">For {owner}</Tag>}
        {isOpen && card.due && (
          <Tag tone={card.due < today ? "warn" : "plain"}>
            {card.due < today ? "Was due" : "Due"} {day(card.due, today, "short")}
          </Tag>
        )}
        {isOpen && card.labels.slice(0, MOST_LABELS).map((label) => <Tag key={label}>{label}</Tag>)}
      </span>
      {fault && (
        <small className="card-fault" data-fault>
          {card.file}, line {fault.line}: {fault.cause}
        </small>
      )}
    </>
  );
}
