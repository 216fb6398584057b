import { commands, type LoggedDecision, type PlacedDecision, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { day, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Panel, Tag } from "../../components/surfaces";
import { linkToDocument } from "../../entities/files/links";
import { Fields } from "../../entities/markdown/Outline";
import { useProject } from "../../entities/project/context";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

export function Decisions() {
  const { openDialog, writeNow, showSaved } = useWriting();
  const add = (
    <Button
      needs="addDecision"
      look="main"
      data-action="add-decision"
      onClick={() => openDialog(<AddDecisionDialog />)}
    >
      Add a decision…
    </Button>
  );
  const prune = () =>
    writeNow(async () =>
      showSaved(await commands.pruneDecisions(), "The decisions have been moved to the archive"),
    );
  return (
    <Loaded query={useRead("decisions")}>
      {({ path, decisions }) => {
        const latestFirst = [...decisions].reverse();
        const [binding, over] = [false, true].map((isOver) =>
          latestFirst.filter(({ expired, is_proposed }) => expired === isOver && !is_proposed),
        );
        const proposed = latestFirst.filter(({ is_proposed }) => is_proposed);
        return (
          <div className="stack readable">
            <Panel title="In force" aside={number(binding?.length ?? 0)} action={add}>
              {binding?.length ? (
                <List decisions={binding} />
              ) : (
                <p className="soft">There are no decisions that agents have to follow.</p>
              )}
            </Panel>
            {proposed.length > 0 && (
              <Panel title="Proposed" aside={number(proposed.length)}>
                <List decisions={proposed} />
              </Panel>
            )}
            {over && over.length > 0 && (
              <Panel
                title="No longer in force"
                aside={number(over.length)}
                action={
                  over.some((one) => one.path === path) && (
                    <Button needs="pruneDecisions" data-action="prune" onClick={prune}>
                      Move to the archive
                    </Button>
                  )
                }
              >
                <List decisions={over} />
              </Panel>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function List({ decisions }: { decisions: PlacedDecision[] }) {
  const [shown, more] = useShowMore(decisions, 50);
  return (
    <ul className="plain-list">
      {shown.map((decision) => (
        <Decision key={`${decision.path} ${decision.line}`} decision={decision} />
      ))}
      {more && <li className="item">{more}</li>}
    </ul>
  );
}

function Decision({ decision }: { decision: PlacedDecision }) {
  const { today } = useProject();
  const { openDialog } = useWriting();
  const { id, title, date, line, fields, state, expired, expires, last_day, retired, path, is_proposed } =
    decision;
  const isConditional = state === "conditional" && !is_proposed;
  const shown = retired
    ? [["Retired", retired[1]] as const]
    : [...fields, ...(isConditional ? [["Ends", expires ?? ""] as const] : [])];
  return (
    <li className="item stack tight decision" data-decision={state} data-expired={expired}>
      <div className="row wrap">
        <strong>{title}</strong>
        {isConditional && <Tag tone="warn">Conditional</Tag>}
        {last_day && !retired && <Tag>{`${expired ? "Expired" : "Until"} ${day(last_day, today)}`}</Tag>}
        <small className="grow">
          <Link {...linkToDocument(path, line)}>
            {[id, date && day(date, today)].filter(Boolean).join(" · ") || "In the log"}
          </Link>
        </small>
        {!expired && (
          <Button
            needs="retireDecision"
            aria-label={`Retire “${title}”`}
            onClick={() => openDialog(<RetireDialog decision={decision} />)}
          >
            Retire…
          </Button>
        )}
      </div>
      <Fields
        fields={shown.map(([label, text]) => [
          label.replace("FORBIDDEN", "Forbidden"),
          { kind: "text", of: text },
        ])}
      />
    </li>
  );
}

export function AddDecisionDialog() {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title="Add a decision"
      draft="decision"
      fields={[
        { name: "title", label: "What has been decided?", isRequired: true },
        { name: "why", label: "Why?", rows: 2 },
        { name: "forbidden", label: "What agents must not do from now on" },
        {
          name: "expires",
          label: "When the decision ends",
          example: "A date, or a condition such as “when the audit is over”",
          hasCalendar: true,
          reading: "expiryReading",
          failures: ["bad-date"],
        },
      ]}
      verb="Add decision"
      write={async (entry) =>
        showSaved(await commands.addDecision({ ...entry, decision: null }), "The decision is now in force")
      }
    />
  );
}

export function RetireDialog({ decision: { name, title, expires } }: { decision: LoggedDecision }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above="Retire"
      title={title}
      draft={`retire:${name}`}
      fields={[{ name: "why", label: "Why does this decision no longer apply?", rows: 2 }]}
      verb="Retire decision"
      write={async ({ why }) =>
        showSaved(await commands.retireDecision(name, why), "The decision has been retired")
      }
    >
      <p className="soft">
        {expires && `The planned end was “${expires}”. `}The decision will be marked as no longer in force,
        and its text will be kept.
      </p>
    </FormDialog>
  );
}
