import "./branches.css";
import { useIsMutating, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type ItemKey, type MergePreview, read } from "../../backend";
import { count } from "../../components/format";
import { FailureNotice } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Notice } from "../../components/surfaces";

/** Its answer is null unless the item has work on another branch. */
export function useMergePreview(item: ItemKey) {
  // A close moves the branch before it is merged, which is no news.
  const enabled = useIsMutating({ mutationKey: ["saving"] }) === 0;
  return useQuery({ ...read("previewMerge", item), enabled, gcTime: 0 });
}

/** What a merge would bring, or why it cannot be made. */
export function MergeFacts({ preview }: { preview: MergePreview }) {
  const { from, into, commits, files, obstacle, cautions, version } = preview;
  const [firstSeen] = useState(version);
  const [shown, more] = useShowMore(commits, 3);
  return (
    <div className="stack tight" data-merge>
      {version !== firstSeen && (
        <Notice tone="info" title={`${from.name} received new commits while you were looking`} />
      )}
      {obstacle && <FailureNotice tone="bad" thrown={obstacle} />}
      <details>
        <summary>
          Merging adds {count(commits.length, "commit")} to {into}, and changes {count(files.length, "file")}{" "}
          there, including the card's own files
        </summary>
        <pre>{files.join("\n")}</pre>
      </details>
      <ul className="soft merge-commits">
        {shown.map((subject, index) => (
          <li key={index}>{subject}</li>
        ))}
      </ul>
      {more}
      {cautions.map((caution) => (
        <Notice key={caution} tone="warn" title={caution} />
      ))}
    </div>
  );
}
