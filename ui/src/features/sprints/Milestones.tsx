import { commands, type Milestone, type Sprint } from "../../backend";
import { Button } from "../../components/controls";
import { count, moment, wholeNumber } from "../../components/format";
import { Panel, Tag } from "../../components/surfaces";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { MILESTONE_STATES } from "../../entities/sprints/SprintCard";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";
import { EstimateBars } from "./Pace";

interface Props {
  sprint: Sprint;
  path: string;
}

export function Milestones(props: Props) {
  return (
    <Panel title="Milestones">
      {props.sprint.items.length === 0 && <p className="soft">This sprint has no milestones.</p>}
      <Items items={props.sprint.items} {...props} />
    </Panel>
  );
}

function Items({ items, ...props }: Props & { items: Milestone[] }) {
  return (
    <ul className="plain-list tasks">
      {items.map((item, index) => (
        <Item key={index} item={item} {...props} />
      ))}
    </ul>
  );
}

function Item({ item, sprint, path }: Props & { item: Milestone }) {
  const { today } = useProject();
  const { openDialog } = useWriting();
  const { id, state, criteria, estimated_loc, actual_loc } = item;
  const all = sprint.items.flatMap((other) => [other, ...other.tasks]);
  const isOpen = (name: string) => all.some((other) => other.id === name && other.state !== "done");
  const waitsFor = state === "done" ? [] : item.dependencies.filter(isOpen);
  const after = item.dependencies.filter((name) => !waitsFor.includes(name));
  const facts = [
    id,
    waitsFor.length > 0 && `waiting for ${waitsFor.join(", ")}`,
    after.length > 0 && `after ${after.join(", ")}`,
    item.estimated_time && `about ${item.estimated_time}`,
    actual_loc === null && Boolean(estimated_loc) && `about ${count(estimated_loc ?? 0, "line")}`,
    item.completed
      ? `completed ${moment(item.completed, today)}`
      : item.started && `started ${moment(item.started, today)}`,
  ];
  const most = Math.max(
    ...all.flatMap((other) => [other.estimated_loc ?? 0, Math.abs(other.actual_loc ?? 0)]),
  );
  const [name, tone] = MILESTONE_STATES[state];
  return (
    <li className="item milestone" data-milestone={id}>
      <div>
        <strong>{item.title}</strong>{" "}
        <Tag tone={tone} hasIcon={state === "done" || state === "failed"}>
          {item.as_written ?? name}
        </Tag>
        <small className="detail">{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <Button
        needs="markMilestone"
        aria-label={`Record result for ${id}`}
        disabled={item.place.length === 0}
        onClick={() => openDialog(<MarkDialog item={item} path={path} />)}
      >
        Record result…
      </Button>
      {item.name && item.description && <p>{item.description}</p>}
      {item.notes.map((note, index) => (
        <p className="soft keep-lines" key={index}>
          <WithIds>{note}</WithIds>
        </p>
      ))}
      {criteria.length > 0 && (
        <details open={state !== "done"}>
          <summary>{count(criteria.length, "criterion", "criteria")}</summary>
          <Criteria criteria={criteria} />
        </details>
      )}
      {actual_loc !== null && (
        <EstimateBars unit="lines" planned={estimated_loc} actual={actual_loc} most={most} />
      )}
      {item.tasks.length > 0 && <Items items={item.tasks} sprint={sprint} path={path} />}
    </li>
  );
}

function Criteria({ criteria }: { criteria: string[] }) {
  return (
    <ul className="criteria">
      {criteria.map((text, index) => (
        <li key={index}>{text}</li>
      ))}
    </ul>
  );
}

const PASSES = { passes: true, fails: false, open: null };
const RESULTS = [
  { value: "passes", text: "Passed" },
  { value: "fails", text: "Failed" },
  { value: "open", text: "Still open" },
];

function MarkDialog({ item, path }: { item: Milestone; path: string }) {
  const { showSaved } = useWriting();

  return (
    <FormDialog
      above={`Record the result of ${item.id}`}
      title={item.title}
      draft={`milestone:${path}:${item.id}`}
      fields={[
        { name: "result", label: "Result", options: RESULTS, showsAllOptions: true, initial: "passes" },
        { name: "note", label: "A note", rows: 2 },
        { name: "lines", label: "Lines of code written", isNumber: true },
      ]}
      verb="Record result"
      write={async ({ result, note, lines }) => {
        const mark = {
          passes: PASSES[result as keyof typeof PASSES],
          note,
          actual_loc: wholeNumber(lines),
        };
        showSaved(
          await commands.markMilestone(path, item.place.join("/"), mark),
          `The result of ${item.id} has been recorded`,
        );
      }}
    >
      <Criteria criteria={item.criteria} />
    </FormDialog>
  );
}
