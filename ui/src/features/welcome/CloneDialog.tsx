import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { asFailure, read } from "../../backend";
import { Checkbox, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { GitProgress } from "../../entities/sync/GitProgress";
import { cloneProject } from "./opening";

export function CloneDialog({ onEnd }: { onEnd(): void }) {
  const [address, setAddress] = useState("");
  const [typedFolder, setFolder] = useState<string>();
  const [isAutomatic, setAutomatic] = useState(true);
  const suggested = useQuery({ ...read("cloneFolder", address), placeholderData: keepPreviousData });
  const folder = typedFolder ?? (address.trim() ? (suggested.data ?? "") : "");
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => cloneProject(address, folder, isAutomatic),
    onSuccess: onEnd,
  });
  return (
    <Dialog
      title="Join a team"
      confirm={{ text: "Get the project", isDisabled: !folder || suggested.isPlaceholderData, run: mutate }}
      isBusy={isPending}
      busyText=""
      failure={error && asFailure(error).code !== "cancelled" ? error : null}
      onCancel={onEnd}
    >
      <TextField
        label="The address that your team gave you"
        name="address"
        example="https://example.org/team/project.git"
        autoFocus
        value={address}
        onChange={setAddress}
      />
      <TextField label="Where to keep your copy" name="folder" value={folder} onChange={setFolder} />
      <Checkbox name="automatic" checked={isAutomatic} onChange={() => setAutomatic(!isAutomatic)}>
        Keep it up to date automatically
      </Checkbox>
      {isPending && <GitProgress verb="Copying" />}
    </Dialog>
  );
}
