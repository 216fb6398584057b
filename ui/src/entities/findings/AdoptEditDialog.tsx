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
      verb="Freeze it"
      write={async ({ summary }) => {
        const written = await commands.freezePlan({ kind: "edit", path }, summary);
        showSaved(written, `${written.id} is frozen`);
        navigate({ to: "/plans" });
      }}
    >
      <p className="soft">
        The edited text becomes the current plan, and the frozen version gets its own text back. Its latest
        edit:
      </p>
      {latest && <Changes path={path} commit={latest.commit} />}
    </FormDialog>
  );
}
