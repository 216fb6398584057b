import { useQuery } from "@tanstack/react-query";
import { commands, read } from "../../backend";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";
import { SavedFiles } from "../changes/SavedFiles";
import { useSaving } from "../writing/consent";
import { useWriting } from "../writing/Writing";

export function SetUpAgentsDialog() {
  const { showSaved, closeDialog } = useWriting();
  // The agents' settings are not watched.
  const preview = useQuery({ ...read("previewAgentSetup"), gcTime: 0 });
  const { questions, state, confirm } = useSaving(
    async () =>
      showSaved(await commands.setUpAgents(), "Agents will now start each session with Baton's brief"),
    closeDialog,
  );
  const hasWork = Boolean(preview.data?.files.length);
  return (
    <Dialog
      title="Set up agents"
      confirm={hasWork ? confirm("Set up agents") : undefined}
      isOnlyToRead={!hasWork}
      {...state}
    >
      <p>
        Coding agents get short instructions, Baton's tools, a brief at the start of each session, and three
        skills for sprints and the inbox. Their other settings stay as they are.
      </p>
      <Loaded query={preview}>
        {(saved) =>
          hasWork ? <SavedFiles saved={saved} /> : <Notice tone="ok" title="Everything is already set up." />
        }
      </Loaded>
      {hasWork && questions}
    </Dialog>
  );
}
