import "./Export.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type Attachable, type Audience, type ExportSubject, type ReportChoices, read } from "../../backend";
import { Select, TextField } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { useDraft, useDraftOf } from "../../entities/writing/draft";
import { Actions } from "./Actions";
import { Attachments } from "./Attachments";
import { ClientChoice, OwnWords } from "./ClientFields";
import { USUAL, useClients, useStoredClients } from "./clients";
import { Period } from "./Period";
import { Preview } from "./Preview";

const AUDIENCES: { value: Audience; text: string; detail: string }[] = [
  {
    value: "stakeholder",
    text: "A client",
    detail: "Untick what they need not see, and click any words to change them.",
  },
  { value: "colleague", text: "A colleague", detail: "They get everything they need to continue." },
  { value: "agent", text: "An agent", detail: "It gets the brief for its next session." },
];

const BLANK = {
  audience: "stakeholder" as Audience,
  since: "",
  attached: {} as Partial<Record<string, Attachable[]>>,
};

const TITLES = { project: "Export", "stage-plan": "Export a handoff", plans: "Export the plan's changes" };

export function Export({ subject }: { subject: ExportSubject }) {
  return <Loaded query={useStoredClients()}>{(stored) => <Form subject={subject} stored={stored} />}</Loaded>;
}

function Form({ subject, stored }: { subject: ExportSubject; stored: ReportChoices[] }) {
  const [{ audience, ...draft }, change] = useDraftOf(`export:${JSON.stringify(subject)}`, BLANK);
  const [note, setNote] = useDraft(`cover-note:${JSON.stringify(subject)}`);
  const clients = useClients(stored);

  const hasPeriod = subject.kind === "project" && audience !== "agent";
  const isForClient = hasPeriod && audience === "stakeholder";
  const choices = isForClient ? clients.current : USUAL;
  const since = isForClient ? (choices.since ?? "") : draft.since;
  // What was attached for one reader must never go to the next.
  const reader = `${audience} ${choices.client}`;
  const attachments = draft.attached[reader] ?? [];
  const attach = (files: Attachable[]) => change({ attached: { ...draft.attached, [reader]: files } });
  const request = {
    subject,
    audience,
    since: hasPeriod ? since : null,
    cover_note: isForClient ? null : note,
    attachments: attachments.map(({ path }) => path),
  };
  const { cover_note, ...typed } = useDebounced({
    cover_note: request.cover_note,
    summary: choices.summary,
    author: choices.author,
  });
  const preview = useQuery({
    ...read("exportPreview", { ...request, cover_note }, { ...choices, ...typed, logo: null }),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      title={TITLES[subject.kind]}
      actions={
        <Actions
          request={request}
          choices={choices}
          summary={preview.isPlaceholderData ? undefined : preview.data?.summary}
        />
      }
    >
      <div className="export">
        <aside className="panel stack" aria-label="What to export">
          {subject.kind === "project" && (
            <div className="field" data-field="audience">
              <strong>Who is it for?</strong>
              <Select
                label="Audience"
                options={AUDIENCES}
                value={audience}
                onChange={(audience) => change({ audience: audience as Audience })}
              />
              <small>{AUDIENCES.find(({ value }) => value === audience)?.detail}</small>
            </div>
          )}
          {isForClient && (
            <ClientChoice
              clients={clients}
              onForget={() => {
                attach([]);
                clients.forget();
              }}
            />
          )}
          {hasPeriod && (
            <Period
              key={reader}
              since={since}
              onChange={(since) => (isForClient ? clients.change({ since }) : change({ since }))}
            />
          )}
          {isForClient ? (
            <OwnWords clients={clients} />
          ) : (
            <TextField
              label="Cover note (optional)"
              name="cover-note"
              rows={4}
              value={note}
              onChange={setNote}
            />
          )}
          <Attachments chosen={attachments} onChange={attach} />
        </aside>
        <Loaded query={preview}>
          {(report) => <Preview report={report} clients={isForClient ? clients : undefined} />}
        </Loaded>
      </div>
    </Page>
  );
}
