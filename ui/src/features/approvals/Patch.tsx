import "./Patch.css";

import { useState } from "react";
import type { PatchedFile, PatchedPicture, PatchLine, ProposalDetails } from "../../backend";
import { Button } from "../../components/controls";
import { count, number } from "../../components/format";
import { Section } from "../../components/ListAndDetail";
import { Tag } from "../../components/surfaces";

const LINES_AT_A_TIME = 400;
const OPEN_FILES = 8;

export function Patch({ proposal: { diff, deleted, pictures } }: { proposal: ProposalDetails }) {
  return (
    <Section title="The change">
      <div className="stack tight">
        {diff.map((file, index) => (
          <File
            key={index}
            file={file}
            isDeleted={deleted.some((path) => file.paths.includes(path))}
            picture={pictures.find(({ path }) => path === file.paths.at(-1))}
            isOpenAtFirst={index < OPEN_FILES}
          />
        ))}
      </div>
    </Section>
  );
}

interface FileProps {
  file: PatchedFile;
  isDeleted: boolean;
  picture?: PatchedPicture;
  isOpenAtFirst: boolean;
}

function File({ file: { paths, lines }, isDeleted, picture, isOpenAtFirst }: FileProps) {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  const [shown, setShown] = useState(LINES_AT_A_TIME);
  const binary = lines.findIndex(
    ({ kind, runs }) => kind === "remark" && runs[0]?.text === "GIT binary patch",
  );
  const body = (binary < 0 ? lines : lines.slice(0, binary)).filter(isWorthShowing);
  const tally = (kind: PatchLine["kind"]) => number(lines.filter((line) => line.kind === kind).length);
  return (
    <details className="patch" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {paths.join(" → ") || "Text before the first file"} {isDeleted && <Tag tone="bad">Deleted</Tag>}{" "}
        <small>
          {binary < 0
            ? `${tally("added")} added, ${tally("removed")} removed`
            : !picture && "This is not a text file, so the change cannot be shown"}
        </small>
      </summary>
      {isOpen && picture && <Pictures picture={picture} />}
      {isOpen && body.length > 0 && (
        <pre>
          {body.slice(0, shown).map((line, index) => (
            <Line key={index} line={line} />
          ))}
        </pre>
      )}
      {body.length > shown && (
        <Button onClick={() => setShown(shown + 10 * LINES_AT_A_TIME)}>
          Show more ({count(body.length - shown, "line")} left)
        </Button>
      )}
    </details>
  );
}

/** Any other mode than an ordinary file's is shown, since it makes a program or a link. */
function isWorthShowing({ kind, runs }: PatchLine): boolean {
  return (
    kind !== "header" && !(kind === "remark" && /^(new|deleted) file mode 100644$/.test(runs[0]?.text ?? ""))
  );
}

function Pictures({ picture: { path, before, after } }: { picture: PatchedPicture }) {
  const side = (title: string, address: string | null) =>
    address && (
      <figure>
        <figcaption>{title}</figcaption>
        <img src={address} alt={`${path}: ${title.toLowerCase()}`} />
      </figure>
    );
  return (
    <div className="row wrap patch-pictures">
      {side("Before", before)}
      {side("After", after)}
    </div>
  );
}

function Line({ line: { kind, runs } }: { line: PatchLine }) {
  return (
    <span className="patch-line" data-line={kind}>
      {runs.map(({ text, mark }, index) =>
        mark === "added" ? <ins key={index}>{text}</ins> : mark ? <del key={index}>{text}</del> : text,
      )}
    </span>
  );
}
