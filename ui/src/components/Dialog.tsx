import "./Dialog.css";

import type { ComponentType, KeyboardEvent, ReactNode } from "react";
import * as Aria from "react-aria-components";
import { Button } from "./controls";
import { FailureNotice } from "./Loaded";

interface Props {
  above?: string;
  title: string;
  /** The main button. There is none while there is nothing to confirm. */
  confirm?: { text: string; isDangerous?: boolean; isDisabled?: boolean; run(): void };
  /** Another way on, apart from the main button. */
  alternative?: ReactNode;
  /** There is nothing to cancel. */
  isOnlyToRead?: boolean;
  isBusy?: boolean;
  busyText?: string;
  failure?: unknown;
  showFailure?: ComponentType<{ thrown: unknown }>;
  onCancel(): void;
  children: ReactNode;
}

export function Dialog({
  above,
  title,
  confirm,
  alternative,
  isOnlyToRead,
  isBusy,
  busyText = "Saving…",
  failure,
  showFailure: Failure = FailureNotice,
  onCancel,
  children,
}: Props) {
  // Enter in a field of one line confirms, and Ctrl+Enter in any.
  const onKeyDown = ({ key, target, ctrlKey, metaKey, nativeEvent }: KeyboardEvent) => {
    const isInLine = target instanceof HTMLInputElement && !confirm?.isDangerous;
    const isAsked = key === "Enter" && !nativeEvent.isComposing && (isInLine || ctrlKey || metaKey);
    if (isAsked && !isBusy && !confirm?.isDisabled) confirm?.run();
  };
  return (
    <Aria.ModalOverlay className="backdrop" isOpen isKeyboardDismissDisabled={isBusy} onOpenChange={onCancel}>
      <Aria.Modal className="modal">
        <Aria.Dialog className="dialog">
          <div className="dialog-top">
            {above && <small>{above}</small>}
            <Aria.Heading slot="title">{title}</Aria.Heading>
          </div>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the fields inside. */}
          <div className="dialog-body stack" onKeyDown={onKeyDown}>
            {children}
          </div>
          <div className="dialog-bottom stack tight">
            {failure != null && <Failure thrown={failure} />}
            <div className="row">
              {!isBusy && alternative}
              <span className="grow soft" role="status">
                {isBusy && busyText}
              </span>
              <Button data-action="cancel" disabled={isBusy} onClick={onCancel}>
                {isOnlyToRead ? "Close" : "Cancel"}
              </Button>
              {confirm && (
                <Button
                  data-action="confirm"
                  look={confirm.isDangerous ? "danger" : "main"}
                  disabled={confirm.isDisabled}
                  // Not disabled while busy, which would take the focus out of the dialog.
                  aria-disabled={isBusy}
                  onClick={isBusy ? undefined : confirm.run}
                >
                  {confirm.text}
                </Button>
              )}
            </div>
          </div>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}
