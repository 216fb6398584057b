import { useNavigate } from "@tanstack/react-router";
import { NotebookPen } from "lucide-react";
import { commands, memoryFiles, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { capitalised, count, day } from "../../components/format";
import { Entry, ListAndDetail } from "../../components/ListAndDetail";
import { useShowMore } from "../../components/lists";
import { Empty, Panel } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";
import { Passages } from "./Passages";

const LONG_TERM_FILES: string[] = [memoryFiles.curated, memoryFiles.values];

export function Notes({ path: chosen }: { path?: string }) {
  const navigate = useNavigate();
  const { today } = useProject();
  const { openDialog } = useWriting();
  const lasting =
    useRead("sessionLoad").data?.files.filter(({ path }) => LONG_TERM_FILES.includes(path)) ?? [];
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
        <Button needs="addNote" data-action="add-note" onClick={() => openDialog(<AddNoteDialog />)}>
          Add a note…
        </Button>
      </div>
      <ul className="plain-list paged-list" aria-label="Memory files">
        {shown.map((file) => (
          <li key={file.path}>
            <Entry
              data-path={file.path}
              tag={<strong>{file.name}</strong>}
              when={count(file.tokens, "token")}
              title={file.summary}
              isSelected={file.path === path}
              onClick={() => navigate({ to: "/memory/notes", search: { path: file.path } })}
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
          isNote={!LONG_TERM_FILES.includes(path)}
        />
      ) : (
        <Empty icon={NotebookPen} title="Nothing has been written down yet">
          Agents keep daily notes, and anything worth keeping goes into their curated memory.
        </Empty>
      )}
    </ListAndDetail>
  );
}

export function Improvements() {
  const { today } = useProject();
  const { openDialog } = useWriting();
  const all =
    useRead("dailyNotes").data?.flatMap((note) =>
      note.improvements.map((text) => ({ text, day: note.day })),
    ) ?? [];
  const [shown, more] = useShowMore(all, 7);
  const record = () =>
    openDialog(<DailyNoteDialog title="Tonight's one improvement" save={commands.addImprovement} />);
  return (
    <Panel
      title="One improvement a night"
      action={
        <Button needs="addImprovement" data-action="improve" onClick={record}>
          Add improvement…
        </Button>
      }
    >
      {all.length === 0 && <p className="soft">No improvements have been recorded yet.</p>}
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
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title={title}
      draft={title}
      fields={[{ name: "text", label: "What the next agent should know", rows: 3, isRequired: true }]}
      verb="Add to notes"
      write={async ({ text }) => showSaved(await save(text), "Added to today's notes")}
    />
  );
}
