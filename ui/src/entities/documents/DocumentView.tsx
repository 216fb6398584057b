import "./document.css";

import { FolderSearch } from "lucide-react";
import { useMemo } from "react";
import { commands, may, type View } from "../../backend";
import { IconButton, Segmented } from "../../components/controls";
import { showFailure } from "../../components/Toast";
import { Versions } from "../changes/Changes";
import { Editing, EditTextButton } from "../editor/Editing";
import { useDisputed } from "../evidence/recounts";
import { type Rendering, RenderingContext } from "../markdown/context";
import { Comparison } from "../steps/StepPanels";
import { DocumentBody } from "./DocumentBody";
import { useDocumentSearch } from "./search";

interface Props {
  view: View;
  ticking?: Rendering["ticking"];
  /** The line at which it cannot be read, which only its source can show. */
  faultLine?: number;
  isHeaderFolded?: boolean;
  isStatusHidden?: boolean;
}

/** A file as a page, as its source or as its history, whichever the URL asks for. */
export function DocumentView({ view, ticking, faultLine, isHeaderFolded, isStatusHidden }: Props) {
  const { tab, setTab, focus } = useDocumentSearch();
  const shownLine = useMemo(() => (faultLine ? { line: faultLine } : focus), [focus, faultLine]);
  const { path, body, step } = view;
  const disputed = useDisputed(path);
  if (tab === "edit" && may("saveTexts")) return <Editing target={path} onEnd={() => setTab("page")} />;
  return (
    <RenderingContext value={{ path, focus: shownLine, ticking, disputed }}>
      {step && tab === "compare" ? (
        <Comparison step={step} />
      ) : hasForms(view) && tab === "history" ? (
        <Versions path={path} />
      ) : (
        <DocumentBody
          view={view}
          body={hasForms(view) && (tab === "source" || faultLine) ? { kind: "source" } : body}
          isHeaderFolded={isHeaderFolded}
          isStatusHidden={isStatusHidden ?? view.role === "stage-plan"}
        />
      )}
    </RenderingContext>
  );
}

/** Chooses what `DocumentView` shows. */
export function ShowAs({ view }: { view: View }) {
  const { tab, setTab } = useDocumentSearch();
  const tabs = [
    { value: "page" as const, text: view.body.kind === "table" ? "Table" : "Page" },
    { value: "source" as const, text: "Source" },
    { value: "history" as const, text: "History" },
    ...(view.step?.versions.length ? [{ value: "compare" as const, text: "Compare" }] : []),
  ];
  return (
    hasForms(view) &&
    tab !== "edit" && (
      <>
        <Segmented label="Show as" options={tabs} value={tab} onChange={setTab} />
        {view.body.kind === "markdown" && (
          <EditTextButton target={view.path} onClick={() => setTab("edit")} />
        )}
      </>
    )
  );
}

export function RevealButton({ path }: { path: string }) {
  return (
    <IconButton
      needs="reveal"
      icon={FolderSearch}
      label="Show this file in its folder"
      data-action="reveal"
      onClick={() => commands.reveal(path).catch(showFailure)}
    />
  );
}

function hasForms({ body }: View): boolean {
  return body.kind === "markdown" || body.kind === "table";
}
