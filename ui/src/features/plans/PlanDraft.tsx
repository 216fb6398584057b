import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { commands, read, type PlanDraft as Start, useRead } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Notice, Page } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { useDraft } from "../../entities/writing/draft";
import { FormDialog } from "../../entities/writing/FormDialog";
import { inOneLine } from "../../entities/writing/fields";
import { useWriting } from "../../entities/writing/Writing";
import { Parts } from "./PlanPart";
import { Summary } from "./Summary";

interface Draft {
  base: string;
  text: string;
  summary: string;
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
  };
  const settled = useDebounced(draft);
  const fault = useQuery({ ...read("checkPlanDraft", settled.text), gcTime: 0 }).error;
  const diff = useQuery({
    ...read("previewPlan", settled.text, settled.summary),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const freeze = async () => {
    const written = await commands.freezePlan(
      { kind: "text", text: draft.text, base: draft.base },
      draft.summary,
    );
    putAside(true);
    showSaved(written, `${written.id} is frozen`);
    navigate({ to: "/plans", replace: true });
  };
  const confirmation = (
    <FormDialog title={`Freeze ${start.next}?`} draft="freeze" fields={[]} verb="Freeze it" write={freeze}>
      <p>It becomes the plan that every agent works to. After this, any further change is another version.</p>
      <p className="soft">{draft.summary}</p>
    </FormDialog>
  );
  const hasChanges = (diff.data?.summary.length ?? 0) > 0;
  const actions = (
    <>
      <Button data-action="start-over" disabled={!stored} onClick={() => putAside(false)}>
        Start over
      </Button>
      <Button
        look="main"
        data-action="freeze"
        disabled={!hasChanges || fault !== null || !draft.summary.trim()}
        onClick={() => openDialog(confirmation)}
      >
        Freeze {start.next}…
      </Button>
    </>
  );
  return (
    <Page
      above="Your draft is kept on this computer until you freeze it"
      title={`Draft ${start.next}`}
      actions={actions}
    >
      {earlier && (
        <Notice
          tone="info"
          title="Your earlier draft is still here"
          action={
            <Button data-action="bring-back" onClick={bringBack}>
              Bring it back
            </Button>
          }
        >
          {earlier.summary && <p>{earlier.summary}</p>}
        </Notice>
      )}
      {draft.base !== start.base && (
        <Notice
          tone="warn"
          title={`${start.base} has become current since you began`}
          action={<Button onClick={() => change({ base: start.base })}>I have checked</Button>}
        >
          <p>The comparison is now with that version. Check that your draft undoes none of its changes.</p>
        </Notice>
      )}
      <div className="drafting">
        <div className="stack">
          <TextField
            label="What changed, and why"
            name="summary"
            value={draft.summary}
            example="Needed before freezing"
            onChange={(summary) => change({ summary })}
          />
          <TextField
            label="The plan"
            name="plan"
            rows={12}
            value={draft.text}
            problem={fault ? inOneLine(fault) : undefined}
            onChange={(text) => change({ text })}
          />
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
