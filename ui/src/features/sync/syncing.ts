import { useIsMutating, useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { asFailure, commands, type SyncRequest } from "../../backend";
import { count } from "../../components/format";
import { showFailure, showToast } from "../../components/Toast";
import { useWriting } from "../../entities/writing/Writing";

/** Whatever stops a sync is shown on the Sync screen, which is where it can be dealt with. */
export function useSync() {
  const navigate = useNavigate();
  const { writeNow } = useWriting();
  const { mutateAsync } = useMutation({
    mutationKey: ["sync"],
    mutationFn: commands.sync,
    onSuccess: ({ received, sent, conflicts, held_back, remarks }) => {
      if (conflicts.length + held_back.length > 0) return void navigate({ to: "/sync" });
      const moved = [
        received > 0 && `received ${count(received, "change")}`,
        sent > 0 && `sent ${count(sent, "change")}`,
      ];
      const title =
        received + sent > 0 ? `Synced: ${moved.filter(Boolean).join(", ")}` : "You are up to date";
      showToast({ tone: remarks.length > 0 ? "warn" : "ok", title, details: remarks });
    },
    onError: (thrown) => {
      const { code } = asFailure(thrown);
      if (code === "bad-choice") showFailure(thrown);
      else if (code !== "cancelled") navigate({ to: "/sync" });
    },
  });
  return {
    isSyncing: useIsMutating({ mutationKey: ["sync"] }) > 0,
    sync: (request: Partial<SyncRequest> = {}) =>
      writeNow(async () => {
        await mutateAsync({ resolutions: [], sends_any_commit: false, ...request }).catch(() => {});
      }),
  };
}
