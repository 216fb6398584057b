import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { commands, read, type PlanDraft as Start, useRead } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { navigate } from "../../components/route";
import { Notice, Page } from "../../components/surfaces";
import { useSettled } from "../../components/time";
import { useDraft } from "../../components/writing/draft";
import { FormDialog } from "../../components/writing/FormDialog";
import { useWriting } from "../../components/writing/Writing";
import { Parts } from "./PlanPart";
import { Summary } from "./Summary";

interface Draft {
  base: string;
  text: string;
  summary: string;
}

export function PlanDraft() {
  return <Loaded query={useRead("planDraft")}>{(start) => <Editor start={start} />}</Loaded>;
}

function Editor({ start }: { start: Start }) {
  const { ask, announce } = useWriting();
  const [stored, store] = useDraft("plan");
  const draft: Draft = stored ? JSON.parse(stored) : { base: start.base, text: start.text, summary: "" };
  const change = (part: Partial<Draft>) => store(JSON.stringify({ ...draft, ...part }));
  const settled = useSettled(draft);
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
    store("");
    announce(written, `${written.id} is frozen`);
    navigate({ screen: "plans" }, "replace");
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
      <Button disabled={!stored} onClick={() => store("")}>
        Start over
      </Button>
      <Button
        look="main"
        data-action="freeze"
        disabled={!hasChanges || !draft.summary.trim()}
        onClick={() => ask(confirmation)}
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
