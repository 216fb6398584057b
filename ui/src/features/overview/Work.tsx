// The work of another tool's convention, which has no plan to be measured against.

import { type ConventionProgress, type ItemCard, type ItemTally, type Noun, useRead } from "../../backend";
import { capitalised, count, day, number } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Panel, ProgressBar, Tag } from "../../components/surfaces";
import { BadgeTag } from "../../entities/items/BadgeTag";
import { ItemRow } from "../../entities/items/ItemRow";
import { useProject } from "../../entities/project/context";
import { onTheBoard } from "../../entities/project/conventions";

export function WorkProgress({
  work: { convention, items, tasks, unreviewed, groups },
}: {
  work: ConventionProgress;
}) {
  const isMixed = onTheBoard(useProject()).length > 1;
  const filled = groups.filter((group) => group.items.total > 0);
  // Those with work left come first.
  const ordered = filled.sort((one, other) => Number(isFull(one.items)) - Number(isFull(other.items)));
  const [shown, more] = useShowMore(filled.some(({ key }) => key) ? ordered : [], 6);
  const remarks = [
    tasks.total > 0 && `${outOf(tasks, convention.task)} ${convention.has_ticks ? "ticked" : "done"}`,
    unreviewed > 0 &&
      `${count(unreviewed, `finished ${convention.item.one}`, `finished ${convention.item.many}`)} not reviewed`,
  ];
  return (
    <Panel title={isMixed ? convention.title : "Progress"}>
      <div className="work-total" data-progress={convention.name}>
        <strong>{outOf(items, convention.item)} done</strong>
        <Bar tally={items} />
        <small className="detail">{remarks.filter(Boolean).join(" · ")}</small>
      </div>
      <ul className="plain-list" aria-label={capitalised(convention.group.many)}>
        {shown.map(({ key, title, items: own }) => (
          <li className="item" key={key}>
            <div className="row">
              <Link
                className="grow"
                to="/board"
                search={{ group: key, convention: isMixed ? convention.name : undefined }}
              >
                {key ? title : `No ${convention.group.one}`}
              </Link>
              <small className="nowrap">{outOf(own, convention.item)}</small>
            </div>
            <Bar tally={own} />
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

/** The first few cards of a column that has `total`. */
export function CardsPanel({
  title,
  cards,
  total = 0,
}: {
  title: string;
  cards: ItemCard[];
  total?: number;
}) {
  if (cards.length === 0) return null;
  const board = (
    <Link className="text-button" to="/board">
      Open the board
    </Link>
  );
  return (
    <Panel title={title} aside={total > 0 && number(total)} action={board}>
      <ul className="plain-list">
        {cards.map((card) => (
          <ItemRow key={card.key} item={card}>
            {card.badges.map((badge, index) => (
              <BadgeTag key={index} badge={badge} />
            ))}
          </ItemRow>
        ))}
      </ul>
    </Panel>
  );
}

export function Overdue() {
  const { today } = useProject();
  const cards = useRead("overdueItems").data ?? [];
  const [shown, more] = useShowMore(cards, 5);
  if (cards.length === 0) return null;
  return (
    <Panel title="Overdue" aside={number(cards.length)}>
      <ul className="plain-list" aria-label="Overdue">
        {shown.map((card) => (
          <ItemRow key={card.key} item={card}>
            {card.due && <Tag tone="warn">Was due {day(card.due, today, "short")}</Tag>}
          </ItemRow>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

function Bar({ tally }: { tally: ItemTally }) {
  return <ProgressBar percent={(100 * tally.done) / tally.total} tone={isFull(tally) ? "ok" : "info"} />;
}

function isFull({ done, total }: ItemTally): boolean {
  return done === total;
}

function outOf({ done, total }: ItemTally, { one, many }: Noun): string {
  return `${number(done)} of ${count(total, one, many)}`;
}
