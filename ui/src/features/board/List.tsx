import "./List.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useState } from "react";
import {
  commands,
  type ItemFilter,
  type ItemSorting,
  isInBrowser,
  read,
  type SortedBy,
  saveDownload,
  type WorkItem,
} from "../../backend";
import { Button } from "../../components/controls";
import { capitalised, count, day, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useVisitState } from "../../components/routing/history";
import { Link } from "../../components/routing/Link";
import { Panel, Tag } from "../../components/surfaces";
import { showFailure, showToast } from "../../components/Toast";
import { linkToItem } from "../../entities/files/links";
import { EditManyDialog } from "../../entities/items/editing";
import { useProject } from "../../entities/project/context";
import { useConvention } from "../../entities/project/conventions";
import { idBeside, isClosed, isStagePlan, statusOf } from "../../entities/project/items";
import { useWriting } from "../../entities/writing/Writing";

const PAGE = 100;
const HEADS: SortedBy[] = ["title", "status", "priority", "due", "owner"];

/** The board's cards as a table that can be sorted, changed several at a time, and saved. */
export function List({ filter }: { filter: ItemFilter }) {
  const { openDialog } = useWriting();
  const [sorting, setSorting] = useVisitState<ItemSorting>("list sorting", {
    by: "status",
    is_reversed: false,
  });
  const [limit, setLimit] = useVisitState("list length", PAGE);
  const [chosen, setChosen] = useState<string[]>([]);
  const query = useQuery({
    ...read("itemRows", filter, sorting, { offset: 0, limit }),
    placeholderData: keepPreviousData,
  });
  const save = async () => {
    if (isInBrowser) return saveDownload(await commands.downloadItemList(filter, sorting));
    const path = await commands.saveItemList(filter, sorting);
    if (path) showToast({ tone: "ok", title: "The list is saved", details: [path] });
  };
  const Arrow = sorting.is_reversed ? ArrowDown : ArrowUp;
  return (
    <Loaded query={query}>
      {({ items, total }) => {
        const picked = items.filter(({ key }) => chosen.includes(key));
        const actions = (
          <div className="row">
            {picked.length > 0 && (
              <Button
                needs="editItem"
                data-action="edit-many"
                onClick={() => openDialog(<EditManyDialog items={picked} onDone={() => setChosen([])} />)}
              >
                Change {count(picked.length, "card")}…
              </Button>
            )}
            <Button data-action="save-list" onClick={() => save().catch(showFailure)}>
              Save as CSV…
            </Button>
          </div>
        );
        return (
          <Panel title="Cards" aside={number(total)} action={actions}>
            <table className="item-list">
              <thead>
                <tr>
                  <td />
                  {HEADS.map((by) => (
                    <th
                      key={by}
                      aria-sort={
                        by === sorting.by ? (sorting.is_reversed ? "descending" : "ascending") : undefined
                      }
                    >
                      <button
                        type="button"
                        className="text-button"
                        data-sort={by}
                        onClick={() =>
                          setSorting({ by, is_reversed: by === sorting.by && !sorting.is_reversed })
                        }
                      >
                        {capitalised(by)} {by === sorting.by && <Arrow size={12} />}
                      </button>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {items.map((item) => (
                  <Row
                    key={item.key}
                    item={item}
                    isChosen={chosen.includes(item.key)}
                    onChoose={(isChosen) =>
                      setChosen((now) =>
                        isChosen ? [...now, item.key] : now.filter((key) => key !== item.key),
                      )
                    }
                  />
                ))}
              </tbody>
            </table>
            {total > items.length && <Button onClick={() => setLimit(limit + PAGE)}>Show more</Button>}
          </Panel>
        );
      }}
    </Loaded>
  );
}

function Row({
  item,
  isChosen,
  onChoose,
}: {
  item: WorkItem;
  isChosen: boolean;
  onChoose(isChosen: boolean): void;
}) {
  const { today } = useProject();
  const due = item.due && capitalised(day(item.due, today, "short"));
  const isOverdue = item.due !== null && item.due < today && !isClosed(item);
  return (
    <tr data-row={item.key}>
      <td>
        <input
          type="checkbox"
          aria-label={`Select ${item.title}`}
          checked={isChosen}
          disabled={isStagePlan(item.key) && isClosed(item)}
          onChange={({ target }) => onChoose(target.checked)}
        />
      </td>
      <td>
        <Link className="plain-link" {...linkToItem(item.key)}>
          {item.title}
        </Link>{" "}
        <small>{idBeside(item)}</small>
      </td>
      <td>{statusOf(item, useConvention(item))}</td>
      <td>{item.priority && capitalised(item.priority)}</td>
      <td>{isOverdue ? <Tag tone="warn">{due}, overdue</Tag> : due}</td>
      <td>{item.owner}</td>
    </tr>
  );
}
