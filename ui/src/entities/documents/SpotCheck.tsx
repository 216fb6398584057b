import { useMutation } from "@tanstack/react-query";
import { commands, type DrawnRow, type Judgement, useRead, type View } from "../../backend";
import { Button } from "../../components/controls";
import { FailureNotice } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Panel, Tag } from "../../components/surfaces";
import { useRecounts } from "../evidence/recounts";
import { linkToFile } from "../files/links";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

/** Rows drawn at random, since an author chooses samples that are right. They may be in a data file. */
export function SpotCheck({ view }: { view: View }) {
  const path = useRecounts(view.path).find((recount) => recount.path)?.path ?? view.path;
  const withItems = useRead("document", path).data;
  return withItems?.has_rows && <Drawing key={path} view={withItems} />;
}

function Drawing({ view: { path, judgements } }: { view: View }) {
  const isUnjudged = (row: DrawnRow) => !judgements.some((judged) => isAbout(judged, row));
  const drawing = useMutation({ mutationFn: async () => (await commands.draw(path, 3)).filter(isUnjudged) });
  const unjudged = drawing.data?.filter(isUnjudged) ?? [];
  return (
    <Panel title="Check it yourself">
      <ul className="plain-list">
        {judgements.map((judgement, index) => (
          <Judged key={index} judgement={judgement} />
        ))}
        {unjudged.map((row) => (
          <Drawn key={row.line} path={path} row={row} />
        ))}
      </ul>
      {unjudged.length === 0 && (
        <div className="stack tight start">
          {judgements.length === 0 && (
            <p className="soft">Baton picks rows at random, and you say whether each row is right.</p>
          )}
          {drawing.data?.length === 0 && <p className="soft">Every row has been checked.</p>}
          {drawing.error && <FailureNotice thrown={drawing.error} />}
          <Button data-action="draw" onClick={() => drawing.mutate()}>
            {judgements.length === 0 ? "Check 3 random rows" : "Check 3 more rows"}
          </Button>
        </div>
      )}
    </Panel>
  );
}

/** Rows may share an ID, so their values have to agree too. */
function isAbout({ item, row }: Judgement, { id, cells }: DrawnRow): boolean {
  return item === id && cells.every(([, value], index) => value === row[index]);
}

export function Judged({ judgement }: { judgement: Judgement }) {
  const { openDialog } = useWriting();
  const { path, item, line, is_right, note, by } = judgement;
  return (
    <li className="item row" data-judged={line}>
      <span className="grow">
        <Link className="plain-link" {...linkToFile(path, line)}>
          {item}
        </Link>{" "}
        <small>line {line}</small>
        <small className="detail">{note ? `${by}: ${note}` : by}</small>
        <button
          type="button"
          className="text-button"
          aria-label={`Change the verdict on ${item}, line ${line}`}
          onClick={() => openDialog(<CorrectionDialog judgement={judgement} />)}
        >
          Change…
        </button>
      </span>
      <Tag tone={is_right ? "ok" : "bad"} hasIcon>
        {is_right ? "Right" : "Wrong"}
      </Tag>
    </li>
  );
}

const VERDICTS = [
  { value: "right", text: "The row is right" },
  { value: "wrong", text: "The row is wrong" },
];

function CorrectionDialog({ judgement: { path, item, row, is_right } }: { judgement: Judgement }) {
  return (
    <FormDialog
      above="Change the verdict on"
      title={item}
      draft={`verdict:${path}:${item}:${row}`}
      fields={[
        {
          name: "verdict",
          label: "Verdict",
          options: VERDICTS,
          showsAllOptions: true,
          initial: is_right ? "wrong" : "right",
        },
        { name: "note", label: "A note", rows: 2 },
      ]}
      verb="Record verdict"
      write={async ({ verdict, note }) =>
        void (await commands.judge(path, { item, seen: row, is_right: verdict === "right", note }))
      }
    >
      <p className="soft">{row.join(" · ")}</p>
    </FormDialog>
  );
}

function Drawn({ path, row }: { path: string; row: DrawnRow }) {
  const { openDialog, writeNow } = useWriting();
  const judge = async (is_right: boolean, note: string | null) => {
    await commands.judge(path, { item: row.id, seen: row.cells.map(([, value]) => value), is_right, note });
  };
  const values = row.cells.map(([head, value], index) =>
    value && value !== row.id ? (
      <p key={index}>
        <small>{head}</small> {value}
      </p>
    ) : null,
  );
  const wrong = (
    <FormDialog
      title={`${row.id} is wrong`}
      draft={`wrong:${path}:${row.id}:${row.line}`}
      fields={[{ name: "note", label: "What is wrong with this row?", rows: 2 }]}
      verb="Record verdict"
      write={({ note }) => judge(false, note)}
    >
      <div>{values}</div>
    </FormDialog>
  );
  return (
    <li className="item" data-drawn={row.id}>
      <Link className="plain-link" {...linkToFile(path, row.line)}>
        {row.id}
      </Link>
      {values}
      <div className="row fixes">
        <Button aria-label={`${row.id} is right`} onClick={() => writeNow(() => judge(true, null))}>
          Right
        </Button>
        <Button aria-label={`${row.id} is wrong`} onClick={() => openDialog(wrong)}>
          Wrong…
        </Button>
      </div>
    </li>
  );
}
