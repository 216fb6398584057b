import { type Comment, commands, type View } from "../../backend";
import { Button } from "../controls";
import { day } from "../format";
import { Link, WithIds } from "../Link";
import { useProject } from "../project";
import { routeTo } from "../route";
import { Panel } from "../surfaces";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

/** Comments on the selected words, or on the whole file if none are. */
export function CommentButton({ view }: { view: View }) {
  const { ask } = useWriting();
  const open = () => {
    const selection = window.getSelection();
    const isInText = selection?.anchorNode?.parentElement?.closest("article");
    ask(<CommentDialog view={view} quote={isInText ? String(selection).trim().slice(0, 500) : ""} />);
  };
  return (
    // Pressing the button must not clear the selection.
    <Button
      data-action="comment"
      title="Select words first to comment on a passage"
      onMouseDown={(event) => event.preventDefault()}
      onClick={open}
    >
      Comment…
    </Button>
  );
}

function CommentDialog({ view, quote: selected }: { view: View; quote: string }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      above="Comment on"
      title={view.title}
      draft={`comment:${view.path}`}
      fields={[
        { name: "text", label: "Your comment", rows: 3, isRequired: true },
        { name: "quote", label: "The passage that it is about", rows: 2, initial: selected },
      ]}
      verb="Add it"
      // The passage anchors the comment, so an edit elsewhere in the file does not matter.
      write={async ({ text, quote }) =>
        announce(await commands.comment(view.path, { text, quote }), "Your comment is saved")
      }
    />
  );
}

export function Comments({ comments }: { comments: Comment[] }) {
  const { today } = useProject();
  return (
    <Panel title="Comments">
      <ul className="plain-list">
        {comments.map(({ path, by, day: date, text, quote, line, is_on_earlier_version }, index) => (
          <li className="item" key={index} data-comment>
            {quote && (
              <blockquote className="quoted">
                {line ? <Link to={routeTo(path, line)}>{quote}</Link> : quote}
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
    </Panel>
  );
}
