import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { catchUp, commands, type Subscribed, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { capitalised, moment, today } from "../../components/format";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";
import { SubscribeDialog } from "./SubscribeDialog";

export function NotifyDialog({ onEnd }: { onEnd(): void }) {
  const [isAdding, setAdding] = useState(false);
  const query = useRead("subscriptions");
  if (isAdding) return <SubscribeDialog onEnd={() => setAdding(false)} />;
  return (
    <Dialog
      title="Notifications by chat or mail"
      isOnlyToRead
      confirm={{ text: "Add…", run: () => setAdding(true) }}
      onCancel={onEnd}
    >
      <p className="soft">
        Baton can send each new request, and a daily digest, to Slack, Teams, ntfy or an email address. It
        sends them while it is running on this computer. Once you share with a browser, each has a link to the
        item.
      </p>
      <Loaded query={query}>
        {(all) => (
          <ul className="plain-list">
            {all.map((one) => (
              <One key={one.id} subscribed={one} />
            ))}
          </ul>
        )}
      </Loaded>
    </Dialog>
  );
}

function One({
  subscribed: { id, person, channel, tells_of_requests, digest_at, last_sent, failure, is_paused },
}: {
  subscribed: Subscribed;
}) {
  const testing = useMutation({ mutationFn: () => commands.testSubscription(id) });
  const removing = useMutation({ mutationFn: () => commands.unsubscribe(id).then(catchUp) });
  const what = [tells_of_requests && "new requests", digest_at && `a digest at ${digest_at}`]
    .filter(Boolean)
    .join(" and ");
  const sent = last_sent ? `Last sent ${moment(last_sent, today())}` : "Nothing has been sent yet";
  const thrown = testing.error ?? removing.error;
  return (
    <li className="item stack tight" data-subscription={id}>
      <div className="row">
        <div className="grow">
          {channel}, for {person ?? "you"}
          <small className="detail">
            {capitalised(what)} · {is_paused ? "Nothing is sent while they have no device" : sent}
          </small>
        </div>
        <Button data-action="test" disabled={testing.isPending} onClick={() => testing.mutate()}>
          {testing.isPending ? "Sending…" : "Send a test"}
        </Button>
        <Button data-action="remove" onClick={() => removing.mutate()}>
          Remove
        </Button>
      </div>
      {testing.isSuccess && <Notice tone="ok" title="The test was delivered" />}
      {thrown ? <FailureNotice thrown={thrown} /> : failure && <Notice tone="warn" title={failure} />}
    </li>
  );
}
