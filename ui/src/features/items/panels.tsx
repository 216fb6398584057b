// What stands beside an item's documents.

import { Fragment } from "react";
import type { ItemDetails, ItemLink } from "../../backend";
import { Explained } from "../../components/Explained";
import { capitalised, day, number } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Panel, ProgressBar, Tag } from "../../components/surfaces";
import { linkToItem } from "../../entities/files/links";
import { Findings } from "../../entities/findings/Findings";
import { BadgeTag } from "../../entities/items/BadgeTag";
import { Checks } from "../../entities/items/Checks";
import { ItemRow } from "../../entities/items/ItemRow";
import { useProject } from "../../entities/project/context";
import { useConvention } from "../../entities/project/conventions";
import { columnTitle, isClosed, nameOf } from "../../entities/project/items";

export function Facts({ item }: { item: ItemDetails }) {
  const { today } = useProject();
  const about = useConvention(item);
  const { tasks, acceptance } = item;
  // An item's own text is short, and has no lines to go to.
  const open = item.text ? undefined : item.boxes.find(({ is_ticked }) => !is_ticked);
  const facts = [
    ["Status note", item.status_note],
    [capitalised(about.group.one), item.group_title],
    ["Owner", item.owner],
    ["Priority", item.priority && capitalised(item.priority)],
    ["Labels", item.labels.join(", ")],
    ["Due", item.due && capitalised(day(item.due, today))],
    ["Closed", isClosed(item) && item.closed_on && capitalised(day(item.closed_on, today))],
    ["Signed off by", item.signed_off_by],
    ["Reviewer", acceptance?.by],
    ["Reason", acceptance?.forced_because],
    ["Note", acceptance?.note],
  ] as const;
  const known = facts.filter(([, value]) => value);
  if (known.length + item.badges.length === 0) return null;
  return (
    <Panel title={`This ${about.item.one}`}>
      <div className="stack tight">
        <div className="item-tags">
          {item.badges.map((badge, index) => (
            <BadgeTag key={index} badge={badge} />
          ))}
        </div>
        {tasks.total > 0 && <ProgressBar percent={(100 * tasks.done) / tasks.total} />}
        {open && !item.fault && (
          <Link className="text-button" {...linkToItem(item.key, open.path, open.line)}>
            Go to the first open {about.task.one}
          </Link>
        )}
        <dl className="facts">
          {known.map(([name, value]) => (
            <Fragment key={name}>
              <dt>
                <Explained>{name}</Explained>
              </dt>
              <dd className="keep-lines">{value}</dd>
            </Fragment>
          ))}
        </dl>
      </div>
    </Panel>
  );
}

/** What a close would look at, and what else Baton found. `here` is the file on screen. */
export function Judgement({ item, here }: { item: ItemDetails; here: string }) {
  const told = new Set(item.checks.map(({ text }) => text));
  // A notice above the text says why a file cannot be read.
  const others = item.findings.filter(
    ({ message, rule }) => !told.has(message) && !(item.fault && rule === "unreadable"),
  );
  const [findings, more] = useShowMore(others, 5);
  return (
    <>
      {item.checks.length > 0 && item.column !== "up-next" && (
        <Panel title={isClosed(item) ? "Evidence" : "Checks before closing"}>
          <Checks checks={item.checks} here={here} own={item.key} />
        </Panel>
      )}
      {findings.length > 0 && (
        <Panel title="Problems and warnings" aside={others.length > 5 && number(others.length)}>
          <Findings findings={findings} here={here} own={item.key} />
          {more}
        </Panel>
      )}
    </>
  );
}

export function Relatives({ item }: { item: ItemDetails }) {
  return (
    <>
      <Linked title="Depends on" items={item.dependencies} to={item} />
      <Linked title="Part of" items={item.part_of ? [item.part_of] : []} to={item} />
      <Linked title="Made up of" items={item.parts} to={item} />
      <Linked title="Needed for" items={item.dependents} to={item} />
    </>
  );
}

function Linked({ title, items, to }: { title: string; items: ItemLink[]; to: ItemDetails }) {
  const about = useConvention(to);
  const [shown, more] = useShowMore(items, 8);
  if (items.length === 0) return null;
  return (
    <Panel title={title}>
      <ul className="plain-list" aria-label={title}>
        {shown.map((item) => (
          <ItemRow key={item.key} item={item}>
            <Tag tone={item.column === "done" ? "ok" : "plain"}>{columnTitle(item.column, about)}</Tag>
          </ItemRow>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

export function Approvals({ item: { approvals } }: { item: ItemDetails }) {
  if (approvals.length === 0) return null;
  return (
    <Panel title="Approvals">
      <ul className="plain-list">
        {approvals.map(({ id, action, by }) => (
          <li className="item" key={id}>
            <Link className="plain-link" to="/approvals/history" search={{ item: id }}>
              {action}
            </Link>
            <small className="detail">Requested by {by}</small>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function History({ item }: { item: ItemDetails }) {
  const { today } = useProject();
  if (item.commits.length === 0) return null;
  const about = nameOf(item);
  return (
    <Panel title="Latest changes">
      <ul className="plain-list">
        {item.commits.slice(0, 4).map(({ commit, kind, verb, text, author, day: date }) => (
          <li className="item" key={commit}>
            <Link className="plain-link two-lines" to="/timeline" search={{ about, commit }}>
              {kind === "other" ? text : verb}
            </Link>
            <small className="detail">
              {author} · {day(date, today)}
            </small>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
