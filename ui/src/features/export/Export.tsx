import "./Export.css";

import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";

import {
  type Attachable,
  type Audience,
  catchUp,
  commands,
  type ExportFormat,
  type ExportRequest,
  type ExportSubject,
  read,
} from "../../backend";
import { Button, Choices, Menu, TextField } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/surfaces";
import { showFailure, showToast } from "../../components/Toast";
import { useDebounced } from "../../components/time";
import { useDraft, useDraftOf } from "../../entities/writing/draft";
import { Attachments } from "./Attachments";
import { Period } from "./Period";
import { Preview } from "./Preview";

const AUDIENCES: { value: Audience; text: string; detail: string }[] = [
  { value: "stakeholder", text: "A client or stakeholder", detail: "A page or two" },
  { value: "colleague", text: "A colleague", detail: "Everything they need to continue" },
  { value: "agent", text: "An agent", detail: "The brief for its next session" },
];

const BLANK = { audience: "stakeholder" as Audience, since: "", attachments: [] as Attachable[] };

const TITLES = { project: "Export", "stage-plan": "Export a handoff", plans: "Export the plan's changes" };

export function Export({ subject }: { subject: ExportSubject }) {
  const [{ audience, since, attachments }, change] = useDraftOf(`export:${JSON.stringify(subject)}`, BLANK);
  const [note, setNote] = useDraft(`cover-note:${JSON.stringify(subject)}`);

  const hasPeriod = subject.kind === "project" && audience !== "agent";
  const request = {
    subject,
    audience,
    since: hasPeriod ? since : null,
    cover_note: note,
    attachments: attachments.map(({ path }) => path),
  };
  const typed = { cover_note: useDebounced(note), since: useDebounced(request.since) };
  const preview = useQuery({
    ...read("exportPreview", { ...request, ...typed }),
    placeholderData: keepPreviousData,
  });
  return (
    <Page title={TITLES[subject.kind]} actions={<Actions request={request} isReady={preview.isSuccess} />}>
      <div className="export">
        <aside className="panel stack" aria-label="What to export">
          {subject.kind === "project" && (
            <div className="field">
              <strong>Who is it for?</strong>
              <Choices
                label="Audience"
                options={AUDIENCES}
                value={audience}
                onChange={(audience) => change({ audience })}
              />
            </div>
          )}
          {hasPeriod && <Period onChange={(since) => change({ since })} since={since} />}
          <TextField
            label="Cover note (optional)"
            name="cover-note"
            rows={4}
            value={note}
            onChange={setNote}
          />
          <Attachments chosen={attachments} onChange={(attachments) => change({ attachments })} />
        </aside>
        <Loaded query={preview}>{(summary) => <Preview summary={summary} />}</Loaded>
      </div>
    </Page>
  );
}

function Actions({ request, isReady }: { request: ExportRequest; isReady: boolean }) {
  const { mutate, isPending } = useMutation({
    mutationFn: async (format: ExportFormat | "copy") => {
      if (format === "copy")
        return showResult("Copied. Paste it into a mail or a document.", await commands.copyExport(request));
      const saved = await commands.saveExport(request, format);
      if (saved) showResult(`Saved as ${saved.path}`, saved.notices);
    },
    onError: showFailure,
    onSuccess: () => void catchUp(),
  });
  const disabled = !isReady || isPending;
  const others = [
    { text: "Web page (HTML)…", run: () => mutate("html") },
    { text: "Markdown…", run: () => mutate("md") },
  ];
  return (
    <>
      <span className="soft" role="status">
        {isPending && "Exporting…"}
      </span>
      <Button data-action="copy" disabled={disabled} onClick={() => mutate("copy")}>
        Copy
      </Button>
      <Menu label="Save as" items={others} isDisabled={disabled} />
      <Button look="main" data-action="save-pdf" disabled={disabled} onClick={() => mutate("pdf")}>
        Save PDF…
      </Button>
    </>
  );
}

function showResult(title: string, notices: string[]): void {
  showToast({ tone: notices.length > 0 ? "warn" : "ok", title, details: notices });
}
