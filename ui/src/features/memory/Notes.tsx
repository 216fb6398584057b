import { NotebookPen } from "lucide-react";
import { commands, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { capitalised, count, day } from "../../components/format";
import { Entry, ListAndDetail } from "../../components/ListAndDetail";
import { useShowMore } from "../../components/lists";
import { useProject } from "../../components/project";
import { navigate } from "../../components/route";
import { Empty, Panel } from "../../components/surfaces";
import { FormDialog } from "../../components/writing/FormDialog";
import { useWriting } from "../../components/writing/Writing";
import { Passages } from "./Passages";

const LASTING = ["MEMORY.md", "SOUL.md"];

export function Notes({ path: chosen }: { path?: string }) {
  const { today } = useProject();
  const { ask } = useWriting();
  const lasting = useRead("sessionLoad").data?.files.filter(({ path }) => LASTING.includes(path)) ?? [];
  const notes = useRead("dailyNotes").data ?? [];
  const files = [
    ...lasting.reverse().map(({ path, what, tokens }) => ({ path, tokens, name: what, summary: path })),
    ...notes.map((note) => ({ ...note, name: capitalised(day(note.day, today)) })),
  ];
  const [shown, more] = useShowMore(files, 60, "Show earlier days");
  const path = chosen ?? files[0]?.path;
  const list = (
    <>
      <div className="list-tools">
        <Button data-action="add-note" onClick={() => ask(<AddNoteDialog />)}>
          Add a note…
        </Button>
      </div>
      <ul className="plain-list paged-list" aria-label="Memory's files">
        {shown.map((file) => (
          <li key={file.path}>
            <Entry
              data-path={file.path}
              tag={<strong>{file.name}</strong>}
              when={count(file.tokens, "token")}
              title={file.summary}
              isSelected={file.path === path}
              onClick={() => navigate({ screen: "memory", tab: "notes", path: file.path })}
            />
          </li>
        ))}
        {more && <li>{more}</li>}
      </ul>
    </>
  );
  return (
    <ListAndDetail list={list}>
      {path ? (
        <Passages
          key={path}
          path={path}
          title={files.find((file) => file.path === path)?.name ?? path}
          isNote={!LASTING.includes(path)}
        />
      ) : (
        <Empty icon={NotebookPen} title="Nothing is written down yet">
          Agents keep daily notes, and what is worth keeping goes into their curated memory.
        </Empty>
      )}
    </ListAndDetail>
  );
}

export function Improvements() {
  const { today } = useProject();
  const { ask } = useWriting();
  const all =
    useRead("dailyNotes").data?.flatMap((note) =>
      note.improvements.map((text) => ({ text, day: note.day })),
    ) ?? [];
  const [shown, more] = useShowMore(all, 7);
  const record = () =>
    ask(<DailyNoteDialog title="Tonight's one improvement" save={commands.addImprovement} />);
  return (
    <Panel
      title="One improvement a night"
      action={
        <Button data-action="improve" onClick={record}>
          Record…
        </Button>
      }
    >
      {all.length === 0 && <p className="soft">None is recorded yet.</p>}
      <ul className="plain-list">
        {shown.map((one, index) => (
          <li className="item" key={index}>
            {one.text}
            <small className="detail">{capitalised(day(one.day, today))}</small>
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

export function AddNoteDialog() {
  return <DailyNoteDialog title="Add to today's notes" save={commands.addNote} />;
}

function DailyNoteDialog({ title, save }: { title: string; save: typeof commands.addNote }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      title={title}
      draft={title}
      fields={[{ name: "text", label: "The next session reads this", rows: 3, isRequired: true }]}
      verb="Add it"
      write={async ({ text }) => announce(await save(text), "It is in today's notes")}
    />
  );
}
