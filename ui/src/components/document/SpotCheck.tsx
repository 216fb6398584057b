import { useMutation } from "@tanstack/react-query";
import { commands, type DrawnRow, type View } from "../../backend";
import { Button } from "../controls";
import { Link } from "../Link";
import { FailureNotice } from "../Loaded";
import { routeTo } from "../route";
import { Panel, Tag } from "../surfaces";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

/** Rows drawn at random, since an author chooses samples that are right. */
export function SpotCheck({ view: { path, judgements } }: { view: View }) {
  const drawing = useMutation({ mutationFn: () => commands.draw(path, 3) });
  const unjudged = drawing.data?.filter((row) => !judgements.some(({ item }) => item === row.id)) ?? [];
  return (
    <Panel title="Check it yourself">
      <ul className="plain-list">
        {judgements.map(({ item, line, is_right, note, by }, index) => (
          <li className="item row" key={index}>
            <span className="grow">
              <Link className="plain-link" to={routeTo(path, line)}>
                {item}
              </Link>
              <small className="detail">{note ? `${by}: ${note}` : by}</small>
            </span>
            <Tag tone={is_right ? "ok" : "bad"} hasIcon>
              {is_right ? "Right" : "Wrong"}
            </Tag>
          </li>
        ))}
        {unjudged.map((row) => (
          <Drawn key={row.line} path={path} row={row} />
        ))}
      </ul>
      {unjudged.length === 0 && (
        <div className="stack tight start">
          {judgements.length === 0 && (
            <p className="soft">Draw rows at random, and say whether each is right.</p>
          )}
          {drawing.error && <FailureNotice thrown={drawing.error} />}
          <Button data-action="draw" onClick={() => drawing.mutate()}>
            {judgements.length === 0 ? "Draw 3 rows" : "Draw 3 more"}
          </Button>
        </div>
      )}
    </Panel>
  );
}

function Drawn({ path, row }: { path: string; row: DrawnRow }) {
  const { ask, atOnce } = useWriting();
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
      draft={`wrong:${path}:${row.id}`}
      fields={[{ name: "note", label: "What is wrong with it", rows: 2 }]}
      verb="Record it"
      write={({ note }) => judge(false, note)}
    >
      <div>{values}</div>
    </FormDialog>
  );
  return (
    <li className="item" data-drawn={row.id}>
      <Link className="plain-link" to={routeTo(path, row.line)}>
        {row.id}
      </Link>
      {values}
      <div className="row fixes">
        <Button aria-label={`${row.id} is right`} onClick={() => atOnce(() => judge(true, null))}>
          Right
        </Button>
        <Button aria-label={`${row.id} is wrong`} onClick={() => ask(wrong)}>
          Wrong…
        </Button>
      </div>
    </li>
  );
}
