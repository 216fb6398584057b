import { useState } from "react";
import { type ChosenPassages, commands, memoryFiles, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { count, number } from "../../components/format";
import { Detail } from "../../components/ListAndDetail";
import { Loaded } from "../../components/Loaded";
import { toggled } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { linkToDocument } from "../../entities/files/links";
import { Blocks } from "../../entities/markdown/Blocks";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

/** A file of memory, whose passages can be chosen and moved. */
export function Passages({ path, title, isNote }: { path: string; title: string; isNote: boolean }) {
  const { openDialog, writeNow, showSaved } = useWriting();
  const [choice, setChoice] = useState({ seen: "", lines: [] as number[] });
  return (
    <Loaded query={useRead("passages", path)}>
      {({ passages, version }) => {
        // Once the file has changed, the same lines are other passages.
        const lines = choice.seen === version ? choice.lines : [];
        const chosen = { path, lines, sections: [], seen: version };
        const own = passages.filter(({ line }) => lines.includes(line));
        const isInside = (at: number) => own.some(({ line, last_line }) => line < at && at <= last_line);
        const toggle = (line: number) =>
          setChoice({
            seen: version,
            lines: toggled(lines, line),
          });
        const tokens = own.reduce((sum, one) => sum + (isInside(one.line) ? 0 : one.tokens), 0);
        const prune = () =>
          writeNow(async () =>
            showSaved(await commands.prune(chosen), "The text has been moved to the archive"),
          );
        const actions = (
          <>
            <small className="grow">
              {lines.length > 0 ? count(tokens, "token") : "Tick the passages that you want to move."}
            </small>
            <Button needs="prune" data-action="prune" disabled={lines.length === 0} onClick={prune}>
              Move to the archive
            </Button>
            {isNote && (
              <Button
                needs="promote"
                look="main"
                data-action="promote"
                disabled={lines.length === 0}
                onClick={() => openDialog(<PromoteDialog chosen={chosen} />)}
              >
                Keep in memory…
              </Button>
            )}
          </>
        );
        return (
          <Detail above={<Link {...linkToDocument(path)}>{path}</Link>} title={title} actions={actions}>
            <div>
              {passages.map(({ line, block, tokens: size }) => {
                const isHeading = block.content.kind === "heading";
                return (
                  <div
                    className="passage"
                    key={line}
                    data-heading={isHeading || undefined}
                    data-passage={line}
                  >
                    <input
                      type="checkbox"
                      aria-labelledby={`passage-${line}`}
                      checked={lines.includes(line) || isInside(line)}
                      disabled={isInside(line)}
                      onChange={() => toggle(line)}
                    />
                    <div className="prose" id={`passage-${line}`}>
                      <Blocks blocks={[block]} />
                    </div>
                    {isHeading && <small>{number(size)} tokens</small>}
                  </div>
                );
              })}
            </div>
          </Detail>
        );
      }}
    </Loaded>
  );
}

function PromoteDialog({ chosen }: { chosen: ChosenPassages }) {
  const { showSaved } = useWriting();
  const suggestions = useRead("passages", memoryFiles.curated).data?.passages.flatMap(
    ({ block: { content } }) =>
      content.kind === "heading" ? content.text.map((run) => run.text).join("") : [],
  );
  return (
    <FormDialog
      title="Keep this text in curated memory"
      draft="promote"
      fields={[
        {
          name: "section",
          label: "The heading to put it under",
          example: "Notes",
          suggestions,
          failures: ["already-so"],
        },
      ]}
      verb="Keep in memory"
      write={async ({ section }) =>
        showSaved(
          await commands.promote(chosen, section),
          "Agents will now read this text whenever they start",
        )
      }
    />
  );
}
