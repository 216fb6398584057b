import { type Comment, commands, type ItemLink, type View } from "../../backend";
import { Button } from "../../components/controls";
import { day } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { Panel } from "../../components/surfaces";
import { linkToFile } from "../files/links";
import { WithIds } from "../markdown/WithIds";
import { useProject } from "../project/context";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

interface Subject {
  /** The file on screen, if there is one. */
  view?: View;
  /** The item that a comment without a passage is about. Without it, that is the file. */
  item?: ItemLink;
}

/** Comments on the selected words, or on the whole if none are. */
export function CommentButton(subject: Subject) {
  const { openDialog } = useWriting();
  const open = () => {
    const selection = window.getSelection();
    const isInText = selection?.anchorNode?.parentElement?.closest("article");
    openDialog(<CommentDialog {...subject} quote={isInText ? String(selection).trim().slice(0, 500) : ""} />);
  };
  return (
    // Pressing the button must not clear the selection.
    <Button
      data-action="comment"
      title={subject.view && "To comment on a passage, select its text first"}
      onMouseDown={(event) => event.preventDefault()}
      onClick={open}
    >
      Comment…
    </Button>
  );
}

function CommentDialog({ view, item, quote: selected }: Subject & { quote: string }) {
  const { showSaved } = useWriting();
  const passage = {
    name: "quote" as const,
    label: "The passage that you are commenting on",
    rows: 2,
  };
  return (
    <FormDialog
      above="Comment on"
      title={item?.title ?? view?.title ?? ""}
      draft={`comment:${view?.path ?? item?.key}`}
      fields={[
        { name: "text", label: "Your comment", rows: 3, isRequired: true },
        ...(view ? [passage] : []),
      ]}
      given={selected ? { quote: selected } : undefined}
      verb="Add comment"
      write={async ({ text, quote }) => {
        // The passage anchors the comment, so an edit elsewhere in the file does not matter.
        const saving =
          view && (quote.trim() || !item)
            ? commands.comment(view.path, { text, quote })
            : commands.commentOnItem(item?.key ?? "", text);
        showSaved(await saving, "Your comment is saved");
      }}
    />
  );
}

export function Comments({ comments }: { comments: Comment[] }) {
  return (
    <Panel title="Comments">
      <CommentList comments={comments} />
    </Panel>
  );
}

function CommentList({ comments }: { comments: Comment[] }) {
  const { today } = useProject();
  return (
    <ul className="plain-list">
      {comments.map(({ path, by, day: date, text, quote, line, is_on_earlier_version }, index) => (
        <li className="item" key={index} data-comment>
          {quote && (
            <blockquote className="quoted">
              {line ? <Link {...linkToFile(path, line)}>{quote}</Link> : quote}
            </blockquote>
          )}
          <p className="keep-lines">
            <WithIds>{text}</WithIds>
          </p>
          <small className="detail">
            {by} · {day(date, today)}
            {is_on_earlier_version && " · on an earlier version"}
          </small>
        </li>
      ))}
    </ul>
  );
}
