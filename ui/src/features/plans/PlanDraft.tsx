import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { commands, type PlanForm, type PlanDraft as Start, useRead } from "../../backend";
import { Button, Segmented, TextField } from "../../components/controls";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Notice, Page } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { useDebounced } from "../../components/time";
import { LazyEditor } from "../../entities/editor/LazyEditor";
import { useDraft } from "../../entities/writing/draft";
import { FormDialog } from "../../entities/writing/FormDialog";
import { inOneLine } from "../../entities/writing/fields";
import { useWriting } from "../../entities/writing/Writing";
import { PlanFields } from "./PlanFields";
import { Parts } from "./PlanPart";
import { Summary } from "./Summary";

interface Draft {
  base: string;
  text: string;
  /** What has been changed in the form since it was read from `text`. */
  form?: PlanForm;
  summary: string;
}

const VIEWS = [
  { value: "form", text: "Form" },
  { value: "text", text: "Whole text" },
  { value: "source", text: "Source" },
] as const;

function textOf({ text, form }: Draft): Promise<string> | string {
  return form ? commands.applyPlanForm(text, form) : text;
}

/** A draft that was started over or frozen, and is kept in case that was a mistake. */
interface PutAside {
  draft: Draft;
  isFrozen: boolean;
}

export function PlanDraft() {
  return <Loaded query={useRead("planDraft")}>{(start) => <Editor start={start} />}</Loaded>;
}

function Editor({ start }: { start: Start }) {
  const navigate = useNavigate();
  const { openDialog, showSaved } = useWriting();
  const [stored, store] = useDraft("plan");
  const draft: Draft = stored ? JSON.parse(stored) : { base: start.base, text: start.text, summary: "" };
  const change = (part: Partial<Draft>) => store(JSON.stringify({ ...draft, ...part }));
  const [storedAside, storeAside] = useDraft("plan-put-aside");
  const aside: PutAside | null = storedAside ? JSON.parse(storedAside) : null;
  const putAside = (isFrozen: boolean) => {
    storeAside(stored && JSON.stringify({ draft, isFrozen } satisfies PutAside));
    store("");
  };
  // A frozen draft is wanted only once its freeze has been undone.
  const earlier = aside && (!aside.isFrozen || aside.draft.base === start.base) && aside.draft;
  const bringBack = () => {
    putAside(false);
    store(JSON.stringify(earlier));
    setView("form");
  };
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("form");
  const show = async (next: typeof view) => {
    if (draft.form) change({ text: await textOf(draft), form: undefined });
    setView(next);
  };
  const settled = useDebounced(draft);
  const ofSettled = <T,>(name: string, ask: (text: string) => Promise<T>) => ({
    queryKey: [name, settled],
    queryFn: async () => ask(await textOf(settled)),
    gcTime: 0,
  });
  const fault = useQuery(ofSettled("draft's fault", commands.checkPlanDraft)).error;
  const diff = useQuery({
    ...ofSettled("draft's diff", (text) => commands.previewPlan(text, settled.summary)),
    placeholderData: keepPreviousData,
  });
  const isUnnamed = draft.form?.stages?.some(({ title }) => !title.trim());

  const freeze = async () => {
    const written = await commands.freezePlan(
      { kind: "text", text: await textOf(draft), base: draft.base },
      draft.summary,
    );
    putAside(true);
    showSaved(written, `${written.id} is published`);
    navigate({ to: "/plans", replace: true });
  };
  const confirmation = (
    <FormDialog
      title={`Publish ${start.next}?`}
      draft="freeze"
      fields={[]}
      verb="Publish this version"
      write={freeze}
    >
      <p>It becomes the agreed plan that every agent follows. Any later change will need another version.</p>
      <p className="soft">{draft.summary}</p>
    </FormDialog>
  );
  const hasChanges = (diff.data?.summary.length ?? 0) > 0;
  const actions = (
    <>
      <Button
        data-action="start-over"
        disabled={!stored}
        onClick={() => {
          putAside(false);
          setView("form");
        }}
      >
        Start over
      </Button>
      <Button
        needs="freezePlan"
        look="main"
        data-action="freeze"
        disabled={!hasChanges || fault !== null || isUnnamed || !draft.summary.trim()}
        onClick={() => openDialog(confirmation)}
      >
        Publish {start.next}…
      </Button>
    </>
  );
  return (
    <Page
      above="Your draft is kept on this computer until you publish it"
      title={`Draft ${start.next}`}
      actions={actions}
    >
      {earlier && (
        <Notice
          tone="info"
          title="Your earlier draft is still here"
          action={
            <Button data-action="bring-back" onClick={bringBack}>
              Restore that draft
            </Button>
          }
        >
          {earlier.summary && <p>{earlier.summary}</p>}
        </Notice>
      )}
      {draft.base !== start.base && (
        <Notice
          tone="warn"
          title={`${start.base} has become the current plan since you began`}
          action={<Button onClick={() => change({ base: start.base })}>I have checked</Button>}
        >
          <p>
            The comparison is now with that version. Check that your draft does not undo any of its changes.
          </p>
        </Notice>
      )}
      <div className="drafting">
        <div className="stack">
          <TextField
            label="What changed, and why"
            name="summary"
            value={draft.summary}
            example="Needed before you can publish"
            onChange={(summary) => change({ summary })}
          />
          <div>
            <Segmented
              label="Edit the plan as"
              options={[...VIEWS]}
              value={view}
              onChange={(next) => show(next).catch(showFailure)}
            />
          </div>
          {view === "source" ? (
            <TextField
              label="The plan"
              name="plan"
              rows={12}
              value={draft.text}
              problem={fault ? inOneLine(fault) : undefined}
              onChange={(text) => change({ text })}
            />
          ) : (
            <div className="stack draft-fields">
              {fault && <FailureNotice thrown={fault} />}
              {view === "form" ? (
                <Form draft={draft} onChange={(form) => change({ form })} />
              ) : (
                <LazyEditor
                  label="The plan"
                  path="plans/draft.md"
                  initial={draft.text}
                  onChange={(text) => change({ text })}
                />
              )}
            </div>
          )}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it has to scroll by keyboard too. */}
        <section className="stack" aria-label="Comparison" tabIndex={0}>
          <Loaded query={diff}>
            {({ summary, parts }) => (
              <>
                <Summary summary={summary} />
                <article className="sheet" data-layout="inline">
                  <Parts parts={parts} layout="inline" isFolded />
                </article>
              </>
            )}
          </Loaded>
        </section>
      </div>
    </Page>
  );
}

function Form({ draft, onChange }: { draft: Draft; onChange(form: PlanForm): void }) {
  return (
    <Loaded query={useRead("planForm", draft.text)}>
      {(asWritten) => <PlanFields form={draft.form ?? asWritten} onChange={onChange} />}
    </Loaded>
  );
}
