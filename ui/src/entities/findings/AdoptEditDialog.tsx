import { useNavigate } from "@tanstack/react-router";
import { commands, useRead } from "../../backend";
import { Changes } from "../changes/Changes";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

export function AdoptEditDialog({ path }: { path: string }) {
  const navigate = useNavigate();
  const latest = useRead("revisions", path).data?.[0];
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above={path}
      title="Turn the edit into a new version"
      draft={`adopt:${path}`}
      fields={[{ name: "summary", label: "What changed, and why", rows: 2, isRequired: true }]}
      verb="Publish this version"
      write={async ({ summary }) => {
        const written = await commands.freezePlan({ kind: "edit", path }, summary);
        showSaved(written, `${written.id} has been published`);
        navigate({ to: "/plans" });
      }}
    >
      <p className="soft">
        The edited text will become the current plan, and the agreed version will be restored to its original
        text. The latest edit is shown below.
      </p>
      {latest && <Changes path={path} commit={latest.commit} />}
    </FormDialog>
  );
}
