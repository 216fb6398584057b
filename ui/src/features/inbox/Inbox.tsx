import "./Inbox.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { linkOptions } from "@tanstack/react-router";
import { Inbox as InboxIcon } from "lucide-react";
import { type InboxFilter, type MessageState, read, useRead } from "../../backend";
import { Button, FilterField, Select } from "../../components/controls";
import { number } from "../../components/format";
import { ListAndDetail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { useVisitState } from "../../components/routing/history";
import { useDefaultSelection } from "../../components/routing/selection";
import { Empty, Notice, Page } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { ComposeDialog } from "../../entities/agents/ComposeDialog";
import { useWriting } from "../../entities/writing/Writing";
import { Messages } from "./Messages";
import { Thread } from "./Thread";

const ALL = ":all";
const STATES: { value: MessageState | typeof ALL; text: string }[] = [
  { value: ALL, text: "Read and unread" },
  { value: "unread", text: "Unread" },
  { value: "archived", text: "Archived" },
];

export function Inbox({ item }: { item?: string }) {
  const { openDialog } = useWriting();
  const { mailboxes = [], remark } = useRead("mailboxes").data ?? {};
  const [typed, setFilter] = useVisitState<InboxFilter>("inbox", { mailbox: null, state: null, text: "" });
  const filter = useDebounced(typed, 150);
  const total = useQuery({ ...read("messageCount", filter), placeholderData: keepPreviousData });
  const newest = useQuery({ ...read("messages", filter, { offset: 0, limit: 1 }), enabled: !item }).data?.[0];
  useDefaultSelection(
    !item && newest ? linkOptions({ to: "/inbox", search: { item: newest.key } }) : undefined,
  );

  const options = mailboxes.map(({ name, title, unread }) => ({
    value: name,
    text: unread > 0 ? `${title} · ${number(unread)} unread` : title,
  }));
  const actions = (
    <>
      <FilterField
        label="Search the messages"
        value={typed.text}
        onChange={(text) => setFilter({ ...typed, text })}
      />
      <Select
        label="Inbox"
        options={[{ value: ALL, text: "All inboxes" }, ...options]}
        value={typed.mailbox ?? ALL}
        onChange={(mailbox) => setFilter({ ...typed, mailbox: mailbox === ALL ? null : mailbox })}
      />
      <Select
        label="Which messages"
        options={STATES}
        value={typed.state ?? ALL}
        onChange={(state) => setFilter({ ...typed, state: state === ALL ? null : (state as MessageState) })}
      />
      <Button look="main" data-action="compose" onClick={() => openDialog(<ComposeDialog />)}>
        New message…
      </Button>
    </>
  );
  return (
    <Page title="Inbox" actions={actions}>
      {remark && <Notice tone="info" title={remark} />}
      <Loaded query={total}>
        {(count) =>
          count === 0 && !item ? (
            <Empty icon={InboxIcon} title="No messages here">
              Messages to you and between agents appear here as they are sent, along with questions and notes.
            </Empty>
          ) : (
            <ListAndDetail list={<Messages key={JSON.stringify(filter)} {...{ filter, count, item }} />}>
              {item && <Thread key={item} target={item} />}
            </ListAndDetail>
          )
        }
      </Loaded>
    </Page>
  );
}
