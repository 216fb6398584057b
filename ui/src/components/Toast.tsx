import "./Toast.css";

import { X } from "lucide-react";
import * as Aria from "react-aria-components";
import { asFailure } from "../backend";
import { Button, IconButton } from "./controls";
import { type Tone, ToneIcon } from "./surfaces";

interface Toast {
  tone: Tone;
  title: string;
  details?: string[];
  undo?(): void;
  /** The change that `undo` takes back is itself an undo. */
  isRedo?: boolean;
}

const SHOWN_FOR = 10_000;
const queue = new Aria.UNSTABLE_ToastQueue<Toast>();

/** One that offers an undo, or reports a failure, stays until it is dismissed or replaced. */
export function showToast(toast: Toast): void {
  for (const { key, content } of queue.visibleToasts) {
    // A remark in passing must not take the offer to undo away.
    if (!content.undo || toast.tone === "ok") queue.close(key);
  }
  queue.add(toast, { timeout: toast.undo || toast.tone === "bad" ? undefined : SHOWN_FOR });
}

export function showFailure(thrown: unknown): void {
  const { message, output, hint } = asFailure(thrown);
  showToast({ tone: "bad", title: message, details: output ? [output, hint] : [hint] });
}

export function clearToasts(): void {
  queue.clear();
}

export function Toasts() {
  return (
    <Aria.UNSTABLE_ToastRegion className="toasts" queue={queue}>
      {({ toast }) => <OneToast toast={toast} />}
    </Aria.UNSTABLE_ToastRegion>
  );
}

function OneToast({ toast }: { toast: Aria.QueuedToast<Toast> }) {
  const { tone, title, details, undo, isRedo } = toast.content;
  const close = () => queue.close(toast.key);
  return (
    <Aria.UNSTABLE_Toast className="toast" toast={toast}>
      <ToneIcon tone={tone} />
      <Aria.UNSTABLE_ToastContent className="grow">
        <Aria.Text slot="title" elementType="strong">
          {title}
        </Aria.Text>
        <Aria.Text slot="description" elementType="div">
          {details?.map((detail) => (
            <p className="soft keep-lines" key={detail}>
              {detail}
            </p>
          ))}
        </Aria.Text>
      </Aria.UNSTABLE_ToastContent>
      {undo && (
        <Button
          data-action={isRedo ? "redo" : "undo"}
          onClick={() => {
            close();
            undo();
          }}
        >
          {isRedo ? "Redo" : "Undo"}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={close} />
    </Aria.UNSTABLE_Toast>
  );
}
