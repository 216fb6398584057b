import "./Toast.css";

import { X } from "lucide-react";
import { useSyncExternalStore } from "react";
import { asFailure } from "../backend";
import { Button, IconButton } from "./controls";
import { type Tone, ToneIcon } from "./surfaces";

interface Toast {
  tone: Tone;
  title: string;
  details?: string[];
  undo?(): void;
}

const SHOWN_FOR = 10_000;
const listeners = new Set<() => void>();
let toasts: Toast[] = [];

/** One that offers an undo, or reports a failure, stays until it is dismissed or replaced. */
export function showToast(toast: Toast): void {
  // A remark in passing must not take the offer to undo away.
  set([...toasts.filter((other) => other.undo && toast.tone !== "ok"), toast]);
  if (!toast.undo && toast.tone !== "bad") setTimeout(() => dismiss(toast), SHOWN_FOR);
}

export function showFailure(thrown: unknown): void {
  const { message, output, hint } = asFailure(thrown);
  showToast({ tone: "bad", title: message, details: output ? [output, hint] : [hint] });
}

export function clearToasts(): void {
  set([]);
}

export function Toasts() {
  const shown = useSyncExternalStore(subscribe, () => toasts);
  return (
    <div className="toasts" role="status" data-live-announcer="true">
      {shown.map((toast) => (
        <div className="toast" key={toast.title}>
          <ToneIcon tone={toast.tone} />
          <div className="grow">
            <strong>{toast.title}</strong>
            {toast.details?.map((detail) => (
              <p className="soft keep-lines" key={detail}>
                {detail}
              </p>
            ))}
          </div>
          {toast.undo && (
            <Button
              data-action="undo"
              onClick={() => {
                dismiss(toast);
                toast.undo?.();
              }}
            >
              Undo
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}

function dismiss(toast: Toast): void {
  set(toasts.filter((other) => other !== toast));
}

function set(next: Toast[]): void {
  toasts = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
