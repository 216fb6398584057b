import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { type InboxEntry, type InboxFilter, type MessageState, read } from "../../backend";
import { Button, Checkbox } from "../../components/controls";
import { count as counted, moment, number } from "../../components/format";
import { Entry } from "../../components/ListAndDetail";
import { toggled } from "../../components/lists";
import { PagedList } from "../../components/PagedList";
import { Tag } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { fromAndTo, isBlocker, useMarking } from "./marking";

const BULK: [MessageState, string][] = [
  ["read", "Mark as read"],
  ["unread", "Mark as unread"],
  ["archived", "Archive"],
];

export function Messages({ filter, count, item }: { filter: InboxFilter; count: number; item?: string }) {
  const navigate = useNavigate();
  const { today } = useProject();
  const mark = useMarking();
  const [ticked, setTicked] = useState<string[] | "all">([]);
  const isAll = ticked === "all";
  const markTicked = (state: MessageState) =>
    mark(isAll ? { kind: "all", of: filter } : { kind: "these", of: ticked }, state).then(() =>
      setTicked([]),
    );
  const toggle = (key: string) => !isAll && setTicked(toggled(ticked, key));
  return (
    <>
      <div className="row wrap inbox-bulk" data-inbox={filter.mailbox}>
        <Checkbox
          name="all"
          checked={isAll}
          disabled={count === 0}
          onChange={() => setTicked(isAll ? [] : "all")}
        >
          <small>
            {isAll || ticked.length === 0 ? `All ${number(count)}` : `${number(ticked.length)} selected`}
          </small>
        </Checkbox>
        {ticked.length > 0 &&
          BULK.map(([state, text]) => (
            <Button key={state} data-action={`all-${state}`} onClick={() => markTicked(state)}>
              {text}
            </Button>
          ))}
      </div>
      <PagedList
        label="Messages"
        count={count}
        rowHeight={80}
        query={(page) => read("messages", filter, page)}
        keyOf={(entry: InboxEntry) => entry.key}
      >
        {(entry) => (
          <div className="inbox-row">
            {isBlocker(entry) ? (
              <span />
            ) : (
              <input
                type="checkbox"
                aria-label={`Select “${entry.subject}”`}
                checked={isAll || ticked.includes(entry.key)}
                disabled={isAll}
                onChange={() => toggle(entry.key)}
              />
            )}
            <Entry
              data-message={entry.id}
              data-unread={entry.state === "unread" || undefined}
              tag={<Standing entry={entry} />}
              when={moment(entry.time, today)}
              title={entry.subject}
              detail={[fromAndTo(entry), entry.thread_size > 1 && counted(entry.thread_size, "message")]
                .filter(Boolean)
                .join(" · ")}
              isSelected={entry.key === item || entry.path === item}
              onClick={() => navigate({ to: "/inbox", search: { item: entry.key } })}
            />
          </div>
        )}
      </PagedList>
    </>
  );
}

export function Standing({ entry: { kind, state, is_home } }: { entry: InboxEntry }) {
  const isOpen = state === "unread";
  const tag = {
    broken: <Tag tone="bad">Unreadable file</Tag>,
    "dead-letter": <Tag tone={isOpen ? "bad" : "plain"}>Not delivered</Tag>,
    question: <Tag tone={isOpen ? "warn" : "plain"}>{isOpen ? "Question" : "Answered"}</Tag>,
    note: <Tag tone={isOpen ? "info" : "plain"}>{isOpen ? "Note" : "Resolved"}</Tag>,
    message: (
      <Tag tone={isOpen ? "info" : "plain"}>
        {{ unread: "Unread", read: "Read", archived: "Archived" }[state]}
      </Tag>
    ),
  }[kind];
  return (
    <>
      {tag}
      {is_home && (
        <Tag title="This message is stored in your home folder, not in this project">Home folder</Tag>
      )}
    </>
  );
}
