import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { type Access, catchUp, commands, read, requireConnection } from "../../backend";
import { TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { FailureNotice } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";
import { WriteFailure } from "./WriteFailure";

export function needsConsent(access: Access): boolean {
  return !access.obstacle && (access.needs_identity || access.untrusted_hooks.length > 0);
}

/**
 * A dialog's write, with what has to be asked before it: a name for git, and trust in the project's
 * hooks. `questions` go into the dialog, so that one click answers them and saves.
 */
export function useSaving(
  write: () => Promise<void>,
  onEnd: () => void,
  { startsRepository = false, isPersonal = false } = {},
) {
  // Hooks and git's settings are not watched, so look again whenever a dialog opens.
  const { data, isFetchedAfterMount } = useQuery({ ...read("access"), refetchOnMount: "always" });
  const willStartOne = startsRepository && data?.obstacle?.code === "no-repository";
  const access = isPersonal ? undefined : willStartOne ? { ...data, obstacle: null } : data;
  const [name, setName] = useState("");
  const [email, setEmail] = useState("");
  const isRunning = useRef(false);
  const hooks = access?.untrusted_hooks ?? [];

  const saving = useMutation({
    mutationKey: ["saving"],
    mutationFn: async () => {
      requireConnection();
      if (access && (willStartOne || needsConsent(access))) {
        await commands.grant({
          identity: access.needs_identity ? { name, email } : null,
          trusts_hooks: hooks.length > 0,
          starts_repository: willStartOne,
        });
      }
      await write();
    },
    onSuccess: onEnd,
    onError: () => {
      isRunning.current = false;
    },
    onSettled: () => void catchUp(),
  });

  const questions = access?.obstacle ? (
    <FailureNotice tone="warn" thrown={access.obstacle} />
  ) : (
    <>
      {hooks.length > 0 && (
        <Notice tone="warn" title="This project runs its own scripts whenever a change is saved">
          <p>
            Continue only if you trust the people who gave you this project. Baton only asks once. (The
            scripts come from these git hooks and settings: {hooks.join(", ")}.)
          </p>
        </Notice>
      )}
      {access?.needs_identity && (
        <div className="stack tight">
          <div className="row">
            <TextField label="Your name" name="git-name" value={name} onChange={setName} />
            <TextField label="Your email address" name="git-email" value={email} onChange={setEmail} />
          </div>
          <small>
            Your name and email address are saved with each change, so that the team can see who made it.
          </small>
        </div>
      )}
    </>
  );
  const lacksIdentity = access?.needs_identity === true && !(name.trim() && email.trim());
  return {
    questions,
    state: { isBusy: saving.isPending, failure: saving.error, showFailure: WriteFailure, onCancel: onEnd },
    forgetFailure: saving.reset,
    /** The main button, once it is known what a click on it would agree to. */
    confirm: (verb: string, { isDisabled = false, isDangerous = false } = {}) =>
      isFetchedAfterMount
        ? {
            text: hooks.length > 0 ? `Trust and ${verb.toLowerCase()}` : verb,
            isDisabled: isDisabled || lacksIdentity || Boolean(access?.obstacle),
            isDangerous,
            run: () => {
              // `isPending` only follows a render later, which is too late for a double click.
              if (isRunning.current) return;
              isRunning.current = true;
              saving.mutate();
            },
          }
        : undefined,
  };
}

export function ConsentDialog({ write, onEnd }: { write(): Promise<void>; onEnd(): void }) {
  const { questions, state, confirm } = useSaving(write, onEnd);
  return (
    <Dialog title="Before your first change" confirm={confirm("Continue")} {...state}>
      {questions}
    </Dialog>
  );
}
