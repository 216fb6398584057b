import { commands, type Met, may, type StageProgress, useRead } from "../../backend";
import { count, day, number } from "../../components/format";
import { Panel, ProgressBar, Tag } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

export function Stages() {
  const { openDialog } = useWriting();
  const stages = useRead("stages").data ?? [];
  if (stages.length === 0) return null;
  return (
    <Panel title="Stages">
      <ul className="plain-list">
        {stages.map((stage, index) => {
          const { id, title, closed, passes, estimated, exit_criteria, met } = stage;
          const whole = met ? Math.max(passes, 1) : Math.max(passes, estimated ?? 0);
          const dialog = id && (
            <MetDialog
              target={id}
              title={title}
              words={exit_criteria ?? "The plan does not say when this stage is complete."}
              met={met}
            />
          );
          return (
            <li className="item" key={index} data-stage={id}>
              <div className="row">
                <span className="grow">{title || id}</span>
                <small className="nowrap">{inWords(stage)}</small>
                {!may("markMet") && met && (
                  <Tag tone="ok" hasIcon>
                    Complete
                  </Tag>
                )}
                {dialog && may("markMet") && (
                  <button
                    type="button"
                    className="text-button stage-mark"
                    data-due={(passes > 0 && closed === passes) || undefined}
                    title={`See what is needed to complete “${title || id}”`}
                    onClick={() => openDialog(dialog)}
                  >
                    {met ? (
                      <Tag tone="ok" hasIcon>
                        Complete
                      </Tag>
                    ) : (
                      "Complete stage…"
                    )}
                  </button>
                )}
              </div>
              <ProgressBar percent={(100 * closed) / whole} tone={met ? "ok" : "info"} />
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

function inWords({ closed, passes, estimated, met }: StageProgress): string {
  const expected = !met && estimated !== null && estimated > passes ? ` · ${number(estimated)} expected` : "";
  return `${passes === 0 ? "No stage-plan yet" : `${number(closed)} of ${count(passes, "stage-plan")} closed`}${expected}`;
}

/** `target` is a stage's ID, or "goal". */
export function MetDialog({
  target,
  title,
  words,
  met,
}: {
  target: string;
  title: string;
  words: string;
  met: Met | null;
}) {
  const { today } = useProject();
  const { showSaved } = useWriting();
  const isGoal = target === "goal";
  const [what, state] = isGoal ? ["The goal", "reached"] : [`“${title || target}”`, "complete"];
  return (
    <FormDialog
      above={isGoal ? undefined : "What is needed to complete this stage"}
      title={title || target}
      draft={`met:${target}`}
      fields={[{ name: "note", label: met ? "What is still missing?" : "How do you know?", rows: 2 }]}
      verb={met ? `Mark as not ${state}` : isGoal ? "Mark as reached" : "Complete stage"}
      write={async ({ note }) =>
        showSaved(
          await commands.markMet(target, !met, note),
          `${what} is marked as ${met ? `not ${state}` : state}`,
        )
      }
    >
      <p className="keep-lines">{words}</p>
      {met && (
        <p className="soft">
          Marked as {state} by {met.by}, {day(met.day, today)}. {met.note}
        </p>
      )}
    </FormDialog>
  );
}
