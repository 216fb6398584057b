import { type NextPass, useRead } from "../../backend";
import { Segmented, Select, TextField } from "../../components/controls";
import { withId } from "../../entities/project/items";
import { useDraft, useDraftOf } from "../../entities/writing/draft";

type NextChoice = "nothing" | "next" | "rest";

const CHOICES: { value: NextChoice; text: string }[] = [
  { value: "nothing", text: "Just close it" },
  { value: "next", text: "Open the next stage-plan" },
  { value: "rest", text: "Carry over the rest" },
];

/** The close dialog's choice of a stage-plan to open in the same step. */
export function useWhatNext(path: string) {
  const [{ choice, stage }, change] = useDraftOf(`next:${path}`, {
    choice: "nothing" as NextChoice,
    stage: "",
  });
  const choose = (choice: NextChoice) => change({ choice });
  const [title, setTitle] = useDraft(`next-title:${path}`);
  const [context, setContext] = useDraft(`next-context:${path}`);

  const stages = (useRead("stages").data ?? []).flatMap(({ id, title }) =>
    id ? { value: id, text: withId(id, title) } : [],
  );
  const isRest = choice === "rest";
  const next: NextPass | null =
    choice === "nothing"
      ? null
      : { title: isRest ? null : title, context, stage: isRest ? null : stage, is_carry_over: isRest };
  return {
    choice,
    choose,
    next,
    /** With stand-ins for what is not typed yet, so that the checks can already be shown. */
    forPreview: next && {
      ...next,
      title: isRest ? null : /[\p{L}\p{N}]{4}/u.test(title) ? title : "next",
      context: "the rest",
    },
    isReady: choice === "nothing" || (isRest ? context : title).trim() !== "",
    clear: () => {
      setTitle("");
      setContext("");
      change(null);
    },
    form: (
      <div className="stack tight">
        <div>
          <Segmented label="What comes next" options={CHOICES} value={choice} onChange={choose} />
        </div>
        {choice === "next" && (
          <TextField
            label="What should the next stage-plan achieve?"
            name="next-title"
            value={title}
            onChange={setTitle}
          />
        )}
        {choice === "next" && stages.length > 1 && (
          <Select
            label="Stage of the next stage-plan"
            options={[{ value: "same", text: "In the same stage" }, ...stages]}
            value={stage || "same"}
            onChange={(key) => change({ stage: key === "same" ? "" : key })}
          />
        )}
        {choice !== "nothing" && (
          <TextField
            label={isRest ? "What is left to do?" : "What the next agent needs to know (optional)"}
            name="next-context"
            autoFocus={isRest}
            rows={3}
            value={context}
            onChange={setContext}
          />
        )}
      </div>
    ),
  };
}
