import { commands, useRead } from "../../backend";
import { Menu } from "../../components/controls";
import { Link } from "../../components/routing/Link";
import { Panel } from "../../components/surfaces";
import { linkToDocument } from "../files/links";
import { Prose } from "../markdown/Prose";
import { WithIds } from "../markdown/WithIds";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";

/** `context.md` and `constraints.md`, where the project has them. */
export function Context() {
  const context = useRead("context").data;
  const { openDialog } = useWriting();
  if (!context) return null;
  const { path, constraints_path, task, focus, decisions, blockers, questions } = context;
  const parts = [
    ["Task", task ? [task] : []],
    ["Focus", focus ? [focus] : []],
    ["What is holding up the work", blockers],
    ["Decisions", decisions],
    ["Open questions", questions],
  ] as const;
  const filled = parts.filter(([, texts]) => texts.length > 0);
  const items = [
    {
      needs: "setFocus" as const,
      text: "Change the focus…",
      run: () =>
        openDialog(<ContextDialog title="Change the focus" initial={focus} save={commands.setFocus} />),
    },
    {
      needs: "decideInContext" as const,
      text: "Add a decision…",
      run: () => openDialog(<ContextDialog title="Add a decision" save={commands.decideInContext} />),
    },
  ];
  return (
    <>
      {path && (
        <Panel title="Shared context" action={<Menu label="Change" items={items} />}>
          {filled.length === 0 && <Prose path={path} />}
          <ul className="plain-list">
            {filled.map(([label, texts]) => (
              <li className="item" key={label}>
                <small className="detail">{label}</small>
                {texts.map((text, index) => (
                  <p className="keep-lines" key={index}>
                    <WithIds>{text}</WithIds>
                  </p>
                ))}
              </li>
            ))}
            <li className="item">
              <Link className="text-button" {...linkToDocument(path)}>
                Open {path}
              </Link>
            </li>
          </ul>
        </Panel>
      )}
      {constraints_path && (
        <Panel title="Constraints">
          <Prose path={constraints_path} />
        </Panel>
      )}
    </>
  );
}

function ContextDialog({
  title,
  initial,
  save,
}: {
  title: string;
  initial?: string | null;
  save: typeof commands.setFocus;
}) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title={title}
      draft={title}
      fields={[
        {
          name: "text",
          label: "What agents should know in every later step",
          rows: 3,
          isRequired: true,
          initial: initial ?? "",
        },
      ]}
      verb="Save"
      write={async ({ text }) => showSaved(await save(text), "The shared context has been updated")}
    />
  );
}
