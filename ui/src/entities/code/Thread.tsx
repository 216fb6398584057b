import "./code.css";

import { commands, type ItemKey, type ReviewThread } from "../../backend";
import { moment } from "../../components/format";
import { Tag } from "../../components/surfaces";
import { WithIds } from "../markdown/WithIds";
import { useProject } from "../project/context";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

interface Props {
  item: ItemKey;
  thread: ReviewThread;
  /** It does not stand under what it is about. */
  showsPlace?: boolean;
  /** Inside a dialog, no other can open. */
  canReply?: boolean;
}

/** A comment with its replies. */
export function Thread({ item, thread, showsPlace, canReply = true }: Props) {
  const { openDialog, writeNow } = useWriting();
  const { today } = useProject();
  const { id, path, line, quote, remarks, resolved_by, is_on_code } = thread;
  const reply = (
    <FormDialog
      above="Reply to"
      title={remarks[0]?.text.slice(0, 120) ?? ""}
      draft={`reply:${item}:${id}`}
      fields={[{ name: "text", label: "Your reply", rows: 3, isRequired: true }]}
      verb="Add reply"
      write={async ({ text }) => void (await commands.replyToComment(item, id, text))}
    />
  );
  return (
    <div
      className="review-thread stack tight"
      data-comment
      data-thread={id}
      data-resolved={Boolean(resolved_by)}
    >
      {showsPlace && path && <small>{line ? `${path}, line ${line}` : path}</small>}
      {showsPlace &&
        quote &&
        (is_on_code ? (
          <pre className="code-quote">{quote}</pre>
        ) : (
          <blockquote className="quoted">{quote}</blockquote>
        ))}
      {remarks.map(({ by, at, text }, index) => (
        <div key={index}>
          <small>
            {by} · {moment(at, today)}
          </small>
          <p className="keep-lines">
            <WithIds>{text}</WithIds>
          </p>
        </div>
      ))}
      <div className="row wrap">
        {resolved_by && (
          <Tag tone="ok" hasIcon>
            Resolved by {resolved_by}
          </Tag>
        )}
        {canReply && (
          <button type="button" className="text-button" data-action="reply" onClick={() => openDialog(reply)}>
            Reply…
          </button>
        )}
        <button
          type="button"
          className="text-button"
          data-action="resolve"
          onClick={() => writeNow(async () => void (await commands.resolveComment(item, id, !resolved_by)))}
        >
          {resolved_by ? "Reopen" : "Resolve"}
        </button>
      </div>
    </div>
  );
}
