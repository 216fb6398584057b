// The dialogs for sharing and for notifications. They are about this computer, so they open with or without a project.

import { useSyncExternalStore } from "react";
import { useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Notice } from "../../components/surfaces";
import { NotifyDialog } from "./NotifyDialog";
import { SharingDialog } from "./SharingDialog";

type Open = "sharing" | "notify" | null;

let open: Open = null;
const hearers = new Set<() => void>();

function show(dialog: Open): void {
  open = dialog;
  for (const hear of hearers) hear();
}

export const openSharing = () => show("sharing");
export const openNotify = () => show("notify");

function onChange(hear: () => void): () => void {
  hearers.add(hear);
  return () => hearers.delete(hear);
}

export function SharingDialogs() {
  const shown = useSyncExternalStore(onChange, () => open);
  const close = () => show(null);
  if (shown === "sharing") return <SharingDialog onNotify={openNotify} onEnd={close} />;
  return shown === "notify" && <NotifyDialog onEnd={close} />;
}

/** A message that did not arrive is shown where the owner is, since nobody else can know of it. */
export function DeliveryFailure() {
  const failed = useRead("subscriptions").data?.find(({ failure }) => failure);
  if (!failed) return null;
  return (
    <Notice
      tone="warn"
      title={`A notification has not arrived (${failed.channel})`}
      action={<Button onClick={openNotify}>Show</Button>}
    >
      <p>{failed.failure}</p>
    </Notice>
  );
}
