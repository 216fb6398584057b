import "./Changes.css";

import { useState } from "react";
import { type Difference, type Revision, useRead } from "../../backend";
import { capitalised, day } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Blocks } from "../markdown/Blocks";
import { RenderingContext } from "../markdown/context";
import { useProject } from "../project/context";

/** A file's versions, the newest first, each as what it changed. */
export function Versions({ path }: { path: string }) {
  return (
    <article className="sheet">
      <Loaded query={useRead("revisions", path)}>
        {(revisions) =>
          revisions.map((revision, index) => (
            <Version key={revision.commit} path={path} revision={revision} isNewest={index === 0} />
          ))
        }
      </Loaded>
    </article>
  );
}

function Version({ path, revision, isNewest }: { path: string; revision: Revision; isNewest: boolean }) {
  const { today } = useProject();
  const [isOpen, setOpen] = useState(isNewest);
  return (
    <details className="version" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{capitalised(day(revision.day, today))}</strong>{" "}
        {[revision.author, revision.subject].filter(Boolean).join(" · ")}
      </summary>
      {isOpen && <Changes path={path} commit={revision.commit} />}
    </details>
  );
}

/** The rows of a diff are not the file's own, so there is no path to page through. */
const WITHOUT_PATH = {};

/** What one commit, or else the work on disk, changed in one file. */
export function Changes({ path, commit }: { path: string; commit: string | null }) {
  return (
    <Loaded query={useRead("revision", path, commit)}>
      {(difference) => <Changed difference={difference} />}
    </Loaded>
  );
}

export function Changed({
  difference: { blocks, lines, is_new, is_deleted, is_cut },
}: {
  difference: Difference;
}) {
  return (
    <div className="prose" data-whole={is_new || undefined}>
      {(is_new || is_deleted) && <small>{is_new ? "The first version" : "The file was deleted"}</small>}
      <RenderingContext value={WITHOUT_PATH}>
        <Blocks blocks={blocks} />
      </RenderingContext>
      {lines.length > 0 && <ChangedLines lines={lines} />}
      {is_cut && <small className="detail">There are more changes than can be shown here.</small>}
    </div>
  );
}

export function ChangedLines({ lines }: { lines: string[] }) {
  return (
    <pre className="changes">
      {lines.map((line, index) => (
        <span key={index} className="toned" data-tone={line.startsWith("+") ? "ok" : "bad"}>
          {line}
        </span>
      ))}
    </pre>
  );
}
