import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { type NavigateOptions, useRouter } from "@tanstack/react-router";
import { AppWindow, X } from "lucide-react";
import {
  asFailure,
  catchUp,
  commands,
  type MyProject,
  type ProjectNeed,
  type ProjectStanding,
  pathOfProject,
  read,
} from "../../backend";
import { IconButton } from "../../components/controls";
import { count, deadline, number } from "../../components/format";
import { Loading } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Panel, ProgressBar, Tag } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { useHasWaited } from "../../components/time";
import { NeedRow } from "../../entities/needs/NeedRow";
import { wordingOf } from "../../entities/needs/wording";
import { openFolder } from "./opening";

/** What an agent is waiting for comes first. */
const BY_URGENCY: ProjectNeed["kind"][] = [
  "request",
  "question",
  "checklist",
  "review",
  "merge",
  "message",
  "assigned",
  "problem",
];

interface Row {
  project: MyProject;
  query: UseQueryResult<ProjectStanding>;
}

export function AllProjects({ projects }: { projects: MyProject[] }) {
  const queries = useQueries({ queries: projects.map(({ id }) => read("projectStanding", id)) });
  const rows = projects.flatMap((project, at) => (queries[at] ? { project, query: queries[at] } : []));
  return (
    <div
      className="all-projects"
      data-is-complete={queries.every(({ isPending }) => !isPending) || undefined}
    >
      <Queue rows={rows} />
      <Panel title="Projects" aside={number(rows.length)}>
        <ul className="plain-list">
          {rows.map((row) => (
            <OneProject key={row.project.id} {...row} />
          ))}
        </ul>
      </Panel>
    </div>
  );
}

function useOpener() {
  const router = useRouter();
  return async ({ id, folder }: MyProject, link: NavigateOptions = { to: "/" }) => {
    const { href } = router.buildLocation(link);
    if (folder) await openFolder(folder, href).catch(showFailure);
    // The address bar may name a project that is not theirs.
    else location.assign(pathOfProject(id) + href.replace(/^\/p\/[\w-]+/, ""));
  };
}

function Queue({ rows }: { rows: Row[] }) {
  const open = useOpener();
  const urgency = (need: ProjectNeed) =>
    need.kind === "request" && need.request.is_urgent ? -1 : BY_URGENCY.indexOf(need.kind);
  const all = rows
    .flatMap(
      ({ project, query: { data } }) =>
        data?.needs_you.map((need) => ({ project, standing: data, need })) ?? [],
    )
    .sort((one, other) => urgency(one.need) - urgency(other.need));
  const total = rows.reduce((sum, { query }) => sum + (query.data?.needs_you_count ?? 0), 0);
  const [shown, more] = useShowMore(all, 12);
  const unread = rows.filter(({ query }) => query.isPending).length;
  const failed = rows.filter(({ query }) => query.isError).length;
  // It waits for all, so that no button moves from under the pointer, but not for one that is very large.
  const isSettled = useHasWaited(2000) || unread === 0;
  return (
    <Panel title="Needs you" aside={isSettled && total > 0 && number(total)}>
      {isSettled && (
        <ul className="plain-list">
          {shown.map(({ project, standing, need }, index) => {
            const wording = wordingOf(need, standing.today);
            const onAct = () => open(project, wording.link);
            return (
              <NeedRow
                key={index}
                {...{ need, wording, onAct }}
                project={standing.name}
                isFirst={index === 0}
              />
            );
          })}
          {more && <li className="item">{more}</li>}
          {!more && total > all.length && (
            <li className="item soft">
              {number(total - all.length)} more will appear as you deal with these.
            </li>
          )}
        </ul>
      )}
      {unread > 0 ? (
        <Loading>{`Checking ${count(unread, "project")}…`}</Loading>
      ) : (
        total === 0 && (
          <p className="soft">
            Nothing is waiting for you in {failed > 0 ? "the projects that could be read" : "any project"}.
          </p>
        )
      )}
    </Panel>
  );
}

function OneProject({ project, query: { data, error } }: Row) {
  const open = useOpener();
  const { folder } = project;
  const name = data?.name ?? project.name;
  return (
    <li className="item stack tight" data-recent={folder ?? project.id}>
      <div className="row">
        <button
          type="button"
          className="recent grow"
          title={folder ?? undefined}
          onClick={() => open(project)}
        >
          <strong>{name}</strong>
          <small className="detail two-lines">{data?.goal.text ?? folder}</small>
        </button>
        {folder && (
          <>
            <IconButton
              icon={AppWindow}
              label={`Open ${name} in a new window`}
              data-action="new-window"
              onClick={() => commands.newWindow(folder).catch(showFailure)}
            />
            <IconButton
              icon={X}
              label={`Remove ${name} from this list`}
              onClick={() => commands.forgetProject(folder).then(catchUp, showFailure)}
            />
          </>
        )}
      </div>
      {error ? (
        <small>
          {asFailure(error).code === "no-state"
            ? "No project was found in this folder."
            : asFailure(error).message}
        </small>
      ) : (
        data && <Figures standing={data} />
      )}
    </li>
  );
}

function Figures({ standing }: { standing: ProjectStanding }) {
  const { goal, today, days_left, pace, done, expected, problem_count, warning_count, needs_you_count } =
    standing;
  const facts = [
    expected > 0 && `${number(done)} of ${number(expected)} done`,
    !goal.met && deadline(goal.deadline, days_left, today),
    warning_count > 0 && count(warning_count, "warning"),
  ];
  return (
    <>
      {expected > 0 && <ProgressBar percent={(100 * done) / expected} />}
      <small>{facts.filter(Boolean).join(" · ")}</small>
      <div className="row wrap">
        <Tag tone={needs_you_count > 0 ? "info" : "plain"}>
          {needs_you_count > 0 ? `${number(needs_you_count)} waiting for you` : "Nothing waiting"}
        </Tag>
        {goal.met && (
          <Tag tone="ok" hasIcon>
            Goal reached
          </Tag>
        )}
        {pace && (
          <Tag tone={pace.standing === "behind" ? "warn" : "ok"} hasIcon title={pace.reason}>
            {pace.headline.replace(/\.$/, "")}
          </Tag>
        )}
        {problem_count > 0 && (
          <Tag tone="bad" hasIcon>
            {count(problem_count, "problem")}
          </Tag>
        )}
      </div>
    </>
  );
}
