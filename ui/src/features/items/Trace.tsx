import "./requirements.css";

import type { ItemDetails, Traced } from "../../backend";
import { capitalised, number } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Panel, Tag, ToneIcon } from "../../components/surfaces";
import { linkToFile, linkToItem } from "../../entities/files/links";
import { Checks } from "../../entities/items/Checks";
import { useConvention } from "../../entities/project/conventions";

/** From each requirement to its tasks, commits and evidence. */
export function Trace({ item, requirements }: { item: ItemDetails; requirements: Traced[] }) {
  const { task } = useConvention(item);
  const cited = requirements.filter(({ tasks }) => tasks.length > 0).length;
  const hasEvidence = requirements.some(({ evidence }) => evidence.length > 0);
  return (
    <Panel
      title="Requirements"
      aside={`${number(cited)} of ${number(requirements.length)} are mentioned by a ${task.one}`}
    >
      <table className="trace">
        <thead>
          <tr>
            <th>Requirement</th>
            <th>{capitalised(task.many)} and commits</th>
            {hasEvidence && <th>Evidence</th>}
          </tr>
        </thead>
        <tbody>
          {requirements.map((one, index) => (
            <tr key={index} data-traced={one.id}>
              <td>
                <Link {...linkToFile(one.path, one.line)}>{one.id}</Link> {one.text.split("\n")[0]}
              </td>
              <td>
                {one.tasks.length + one.commits.length > 0 ? (
                  <Work item={item} traced={one} />
                ) : (
                  <Tag tone="warn">No {task.one} mentions this</Tag>
                )}
              </td>
              {hasEvidence && (
                <td>
                  <Checks checks={one.evidence} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {!hasEvidence && (
        <small className="detail">
          No file records a result for these requirements. A tick only means that its author says the work is
          done.
        </small>
      )}
    </Panel>
  );
}

function Work({ item, traced }: { item: ItemDetails; traced: Traced }) {
  const [tasks, moreTasks] = useShowMore(traced.tasks, 4);
  const [commits, moreCommits] = useShowMore(traced.commits, 3);
  return (
    <div className="stack tight start">
      {tasks.map(({ path, line, text, is_ticked }) => (
        <div key={`${path} ${line}`} className="marked-line">
          <ToneIcon tone={is_ticked ? "ok" : "plain"} />
          <Link className="plain-link two-lines" {...linkToItem(item.key, path, line)}>
            {text}
          </Link>
        </div>
      ))}
      {moreTasks}
      {commits.map(({ commit, subject }) => (
        <Link key={commit} className="plain-link two-lines soft" to="/timeline" search={{ commit }}>
          <code>{commit.slice(0, 7)}</code> {subject}
        </Link>
      ))}
      {moreCommits}
    </div>
  );
}
