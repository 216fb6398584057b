import { useEffect, useRef } from "react";
import type { Mark, Run, SyncChoice, SyncConflict } from "../../backend";
import { Button, Segmented, TextField } from "../../components/controls";
import { count } from "../../components/format";
import { useVisitState } from "../../components/routing/history";
import { Notice, Panel } from "../../components/surfaces";
import { useDraft } from "../../entities/writing/draft";
import { linesOf } from "./lines";
import { useSync } from "./syncing";

/** By version too, so that a choice or a draft does not outlive what it was about. */
const keyOf = ({ path, version }: SyncConflict) => `${version} ${path}`;

export function Conflicts({ conflicts }: { conflicts: SyncConflict[] }) {
  const { sync, isSyncing } = useSync();
  const [choices, setChoices] = useVisitState<Record<string, SyncChoice>>("conflicts", {});
  const resolutions = conflicts.flatMap((conflict) => {
    const choice = choices[keyOf(conflict)];
    return choice ? { path: conflict.path, version: conflict.version, choice } : [];
  });
  const finish = (
    <Button
      look="main"
      data-action="merge"
      disabled={isSyncing || resolutions.length < conflicts.length}
      onClick={() => sync({ resolutions })}
    >
      Finish the sync
    </Button>
  );
  return (
    <>
      <Notice
        tone="warn"
        title={`You and your team have both changed ${count(conflicts.length, "file")}`}
        action={finish}
      >
        <p>
          Your choice only affects the highlighted lines. All other changes from both sides are kept, and the
          lines that you discard remain in the history.
        </p>
      </Notice>
      {conflicts.map((conflict) => (
        <OneConflict
          key={keyOf(conflict)}
          conflict={conflict}
          choice={choices[keyOf(conflict)]}
          onChoose={(choice) => setChoices({ ...choices, [keyOf(conflict)]: choice })}
        />
      ))}
    </>
  );
}

interface Props {
  conflict: SyncConflict;
  choice: SyncChoice | undefined;
  onChoose(choice: SyncChoice): void;
}

function OneConflict({ conflict, choice, onChoose }: Props) {
  const [draft, setDraft] = useDraft(`conflict ${keyOf(conflict)}`);
  const text = choice?.kind === "edited" ? choice.text : draft || (conflict.combined ?? "");
  const options: { value: SyncChoice["kind"]; text: string }[] = [
    { value: "mine", text: "Keep mine" },
    { value: "theirs", text: "Keep theirs" },
    ...(conflict.combined === null ? [] : [{ value: "edited" as const, text: "Edit" }]),
  ];
  const chooser = (
    <Segmented
      label={`Which version to keep of ${conflict.path}`}
      options={options}
      value={choice?.kind ?? null}
      onChange={(kind) => onChoose(kind === "edited" ? { kind, text } : { kind })}
    />
  );
  const edit = (typed: string) => {
    setDraft(typed);
    onChoose({ kind: "edited", text: typed });
  };
  return (
    <Panel title={conflict.path} action={chooser}>
      <div className="stack" data-conflict={conflict.path}>
        <div className="conflict-sides">
          <Side
            name="Mine"
            own="removed"
            words={conflict.words}
            isDeleted={conflict.is_deleted_here}
            isKept={choice?.kind === "mine"}
          />
          <Side
            name="Theirs"
            own="added"
            words={conflict.words}
            isDeleted={conflict.is_deleted_there}
            isKept={choice?.kind === "theirs"}
          />
        </div>
        {choice?.kind === "edited" && (
          <TextField
            label="Both versions are shown here. Keep the text that you want, and remove the lines <<<<<<<, ======= and >>>>>>>."
            name="edited"
            rows={14}
            value={text}
            onChange={edit}
          />
        )}
      </div>
    </Panel>
  );
}

function Side({
  name,
  own,
  words,
  isDeleted,
  isKept,
}: {
  name: string;
  own: Mark;
  words: Run[];
  isDeleted: boolean;
  isKept: boolean;
}) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    const first = box.current?.querySelector("mark");
    if (first) box.current?.scrollTo({ top: first.offsetTop - 60 });
  }, []);
  const instead = isDeleted
    ? "The file was deleted or moved."
    : words.length === 0 && "This file is binary or too large to preview.";
  return (
    <div data-side={name.toLowerCase()} data-kept={isKept || undefined}>
      <h3>{name}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard. */}
      <section ref={box} className="conflict-text" tabIndex={0} aria-label={name}>
        {instead ||
          linesOf(words, own).map(({ number, text, isClash }, index) => (
            <div key={index} data-line={number ?? ""}>
              {!isClash ? (
                <span>{text}</span>
              ) : (
                <mark>{number === null ? <em>This side has no lines here.</em> : text}</mark>
              )}
            </div>
          ))}
      </section>
    </div>
  );
}
