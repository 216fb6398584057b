import "./SavedFiles.css";

import type { Saved } from "../../backend";
import { ChangedLines } from "./Changes";

/** What a change would commit, each file with its lines one click away. */
export function SavedFiles({
  saved,
  title = "What will be saved",
}: {
  saved: Pick<Saved, "files" | "remarks">;
  title?: string;
}) {
  return (
    <div>
      <h3>{title}</h3>
      {saved.files.map(({ path, changes }) =>
        changes.length === 0 ? (
          <p key={path} className="saved-file" data-saved={path}>
            {path} <small>· as the agent left it</small>
          </p>
        ) : (
          <details key={path} data-saved={path}>
            <summary>{path}</summary>
            <ChangedLines lines={changes} />
          </details>
        ),
      )}
      {saved.remarks.map((remark) => (
        <p key={remark} className="saved-file">
          {remark}
        </p>
      ))}
    </div>
  );
}
