import { UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type Lease } from "../../backend";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Notice, Tag } from "../../components/surfaces";
import { showToast } from "../../components/Toast";
import { useMinutesUntil } from "../project/clock";
import { useProject } from "../project/context";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

/** It goes by itself when the lease runs out, which changes no file. */
export function HolderTag({ lease }: { lease: Lease }) {
  const { today } = useProject();
  if (useMinutesUntil(lease.expires) <= 0) return null;
  return (
    <Tag
      tone="info"
      icon={UserRound}
      title={`${lease.holder} has reserved this until ${moment(lease.expires, today)}`}
    >
      {lease.holder}
    </Tag>
  );
}

/** Who holds a lease, and the way to end that. */
export function Holder({ lease, children }: { lease: Lease; children?: ReactNode }) {
  const { today } = useProject();
  const { openDialog, writeNow } = useWriting();
  const isMine = useIsMine(lease);
  const release = async () => {
    await commands.release(lease.name, lease.fence);
    showToast({ tone: "ok", title: `${lease.name} is no longer reserved` });
  };
  return (
    <div className="row wrap" data-lease={lease.name}>
      <div className="grow roomy">
        {children} {isMine ? "You" : lease.holder}
        <small className="detail">
          Reserved until {moment(lease.expires, today)}
          {lease.taken_from && ` · taken over from ${lease.taken_from}`}
        </small>
      </div>
      <Button
        needs="takeOver"
        onClick={() => (isMine ? writeNow(release) : openDialog(<TakeOverDialog lease={lease} />))}
      >
        {isMine ? "End reservation" : "Take over…"}
      </Button>
    </div>
  );
}

export function useIsMine(lease: Lease | null | undefined): boolean {
  const { me } = useProject();
  return lease?.holder === me;
}

export function TakeOverDialog({ lease }: { lease: Lease }) {
  const { today } = useProject();
  return (
    <FormDialog
      title={`Take over ${lease.name}`}
      draft="take-over"
      fields={[]}
      verb="Take over"
      write={async () => {
        const { name, expires } = await commands.takeOver(lease.name, lease.fence);
        showToast({ tone: "ok", title: `You have reserved ${name} until ${moment(expires, today)}` });
      }}
    >
      <p>
        {lease.holder} has reserved this task until {moment(lease.expires, today)}. If you take the task over,
        they can no longer close it or start any action for it. When you have finished, choose “End
        reservation” so that another agent can work on the task.
      </p>
    </FormDialog>
  );
}

/** For a dialog that closes an item, which only the holder of its lease may do. */
export function useLeaseWarning(lease: Lease | null | undefined) {
  const { today } = useProject();
  const other = useIsMine(lease) ? null : lease;
  return {
    isOthers: Boolean(other),
    notice: other && (
      <Notice tone="warn" title={`${other.holder} has reserved this until ${moment(other.expires, today)}`}>
        <p>They may still be working on it. If you continue, you take this task from them.</p>
      </Notice>
    ),
    fence: async () => (other ? await commands.takeOver(other.name, other.fence) : lease)?.fence ?? null,
  };
}
