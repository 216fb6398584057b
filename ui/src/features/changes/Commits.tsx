import { type CodeCommit, type CommitTie, commands, type ItemKey, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { count, moment } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { Panel, Tag } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

const TIES: Record<CommitTie, string> = {
  added: "A person linked this commit.",
  message: "The commit’s message mentions this card.",
  branch: "The commit is on this card’s branch.",
  lease: "The commit was made while an agent had reserved this card.",
  "reviewed-file": "The commit changes a file that was in the last review.",
};

export function Commits({ item, commits }: { item: ItemKey; commits: CodeCommit[] }) {
  const { openDialog, writeNow, showSaved } = useWriting();
  const { today } = useProject();
  const [shown, more] = useShowMore(commits, 10);
  const remove = (commit: string) =>
    writeNow(async () =>
      showSaved(
        await commands.chooseCommit(item, commit, false),
        "The commit is no longer linked to this card",
      ),
    );
  return (
    <Panel
      title="Commits"
      aside={commits.length}
      action={
        <Button
          needs="chooseCommit"
          className="text-button"
          data-action="add-commit"
          onClick={() => openDialog(<AddDialog item={item} />)}
        >
          Add…
        </Button>
      }
    >
      <ul className="plain-list">
        {shown.map(({ commit, subject, author, at, tie, branch, is_new }) => (
          <li className="item" key={commit} data-commit={tie}>
            <p title={commit}>{subject}</p>
            <small className="detail">
              {author}, {moment(at, today)}. {tie && TIES[tie]}
            </small>
            <div className="row wrap">
              {is_new && <Tag tone="info">New since the review</Tag>}
              {branch && (
                <Tag tone="warn" title={branch}>
                  Not merged: {branch}
                </Tag>
              )}
              <Button
                needs="chooseCommit"
                className="text-button"
                aria-label={`Remove “${subject}” from this card`}
                onClick={() => remove(commit)}
              >
                Remove
              </Button>
            </div>
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

function AddDialog({ item }: { item: ItemKey }) {
  const { showSaved, closeDialog } = useWriting();
  const others = useRead("otherCommits", item).data;
  if (!others) return null;
  if (others.length === 0) {
    return (
      <Dialog title="Add a commit" isOnlyToRead onCancel={closeDialog}>
        <p className="soft">No other recent commit changes code.</p>
      </Dialog>
    );
  }
  const options = others.map(({ commit, subject, author, paths }) => ({
    value: commit,
    text: `${subject} (${author}, ${count(paths.length, "file")})`,
  }));
  return (
    <FormDialog
      title="Add a commit"
      draft={null}
      fields={[
        {
          name: "commit",
          label: "The commit that belongs to this card",
          options,
          initial: options[0]?.value,
        },
      ]}
      verb="Add commit"
      write={async ({ commit }) =>
        showSaved(await commands.chooseCommit(item, commit, true), "The commit is now linked to this card")
      }
    />
  );
}
