import { catchUp, commands, memoryFiles, useRead } from "../../backend";
import { day, number } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { Panel } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { linkToFile } from "../../entities/files/links";
import { Prose } from "../../entities/markdown/Prose";
import { WithIds } from "../../entities/markdown/WithIds";
import { CurrentTask } from "../../entities/memory/CurrentTask";
import { useProject } from "../../entities/project/context";
import { useUses } from "../../entities/project/conventions";
import { withId } from "../../entities/project/items";
import { SprintCard } from "../../entities/sprints/SprintCard";

export function News() {
  const { today } = useProject();
  const news = useRead("news").data;
  if (!news || news.count === 0) return null;
  return (
    <Panel title="Since you last looked" aside={day(news.since, today)}>
      <ul className="plain-list" data-news>
        {news.events.map(({ commit, id, verb, text }) => (
          <li className="item" key={commit}>
            <span className="soft">{verb}:</span> <WithIds>{withId(id, text)}</WithIds>
          </li>
        ))}
        <li className="item row">
          <Link className="grow text-button" to="/timeline">
            {news.count > news.events.length
              ? `See all ${number(news.count)} in the timeline`
              : "Open the timeline"}
          </Link>
          <button
            type="button"
            className="text-button"
            onClick={() => commands.markSeen().then(catchUp, showFailure)}
          >
            Mark as seen
          </button>
        </li>
      </ul>
    </Panel>
  );
}

export function AgentNotes() {
  const notes = useRead("blockers").data?.filter((blocker) => blocker.is_for_agents && blocker.is_open) ?? [];
  if (notes.length === 0) return null;
  return (
    <Panel title="Notes for the next agent" aside={notes.length > 8 && number(notes.length)}>
      <ul className="plain-list">
        {notes.slice(0, 8).map(({ path, title }) => (
          <li className="item" key={path}>
            <Link className="plain-link" {...linkToFile(path)}>
              {title}
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function OpenSprints() {
  const isUsed = useUses("sprints");
  const [rows, total] = useRead("sprints", "open", { offset: 0, limit: 4 }).data ?? [];
  if (!rows || !isUsed) return null;
  const all = (
    <Link className="text-button" to="/sprints">
      All sprints
    </Link>
  );
  return (
    <Panel title="Open sprints" aside={number(total ?? 0)} action={all}>
      <ul className="plain-list">
        {rows.map((row) => (
          <li className="item" key={row.path}>
            <SprintCard row={row} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** What a looping agent is doing, what binds it, and what it last wrote down. */
export function WorkingMemory() {
  const { today } = useProject();
  const hasTask = useRead("currentTask").data?.path !== null;
  const binding = useRead("decisions").data?.decisions.filter(({ expired }) => !expired) ?? [];
  const note = useRead("dailyNotes").data?.[0];
  const hasMemory = useRead("sessionLoad").data?.files.some(({ path }) => path === memoryFiles.curated);
  return (
    <>
      {hasTask && <CurrentTask />}
      {binding.length > 0 && (
        <Panel title="Decisions in force" aside={number(binding.length)}>
          <ul className="plain-list">
            {binding
              .slice(-6)
              .reverse()
              .map(({ line, title }) => (
                <li className="item" key={line}>
                  <Link className="plain-link" to="/memory/decisions">
                    {title}
                  </Link>
                </li>
              ))}
          </ul>
        </Panel>
      )}
      {(note || hasMemory) && (
        <Panel title={note ? "Latest notes" : "Curated memory"} aside={note && day(note.day, today)}>
          <Prose path={note?.path ?? memoryFiles.curated} />
        </Panel>
      )}
    </>
  );
}
