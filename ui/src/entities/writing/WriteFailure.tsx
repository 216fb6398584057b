import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { asFailure, catchUp, commands, may, useRead } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { FailureNotice } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";

export function isRefusedCommit(thrown: unknown): boolean {
  return asFailure(thrown).code === "commit-refused";
}

/** Why a write failed. If a hook that checks commit subjects may be the cause, it offers to give them a prefix. */
export function WriteFailure({ thrown }: { thrown: unknown }) {
  const setting = useRead("commitPrefix").data;
  if (!isRefusedCommit(thrown) || !setting?.is_checked || !may("setCommitPrefix"))
    return <FailureNotice thrown={thrown} />;
  return <PrefixOffer thrown={thrown} current={setting.prefix} />;
}

function PrefixOffer({ thrown, current }: { thrown: unknown; current: string | null }) {
  const [prefix, setPrefix] = useState(current ?? "chore:");
  const saving = useMutation({ mutationFn: commands.setCommitPrefix, onSettled: () => void catchUp() });
  if (saving.isSuccess) {
    return (
      <Notice tone="ok" title={`Baton's changes now begin with “${prefix.trim()}”.`}>
        <p>If your change was not saved, try again.</p>
      </Notice>
    );
  }
  return (
    <>
      <FailureNotice thrown={saving.error ?? thrown} />
      <div className="row with-button">
        <TextField
          label="If this project requires the description of each change to start with a prefix, enter it here"
          name="prefix"
          value={prefix}
          onChange={setPrefix}
        />
        <Button
          data-action="set-prefix"
          disabled={!prefix.trim() || saving.isPending}
          onClick={() => saving.mutate(prefix)}
        >
          Use this prefix
        </Button>
      </div>
    </>
  );
}
