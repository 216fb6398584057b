import { commands, type ItemKey, may, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { FailureNotice } from "../../components/Loaded";
import { Panel } from "../../components/surfaces";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";
import { Tests } from "./Tests";

/** Without declared tests it takes no room, unless `offersToDeclare`. */
export function TestsPanel({ item, offersToDeclare = false }: { item: ItemKey; offersToDeclare?: boolean }) {
  const { openDialog } = useWriting();
  const { data: tests, error } = useRead("declaredTests", item);
  const suggested = useRead("suggestedTests").data ?? [];
  if (!(offersToDeclare && may("declareTest")) && !tests?.length) return null;
  const declare = () => openDialog(<DeclareDialog suggested={suggested} isFirst={!tests?.length} />);
  return (
    <Panel
      title="Tests"
      action={
        Boolean(tests?.length) &&
        may("declareTest") && (
          <button type="button" className="text-button" onClick={declare}>
            Add…
          </button>
        )
      }
    >
      {error && <FailureNotice tone="warn" thrown={error} />}
      {tests && tests.length > 0 && <Tests item={item} tests={tests} />}
      {tests?.length === 0 && (
        <div className="stack tight start">
          <p className="soft">
            Tell Baton how this project is tested, and it can run the tests before a card is closed.
          </p>
          <Button data-action="declare-test" onClick={declare}>
            Set up the tests…
          </Button>
        </div>
      )}
    </Panel>
  );
}

function DeclareDialog({ suggested, isFirst }: { suggested: string[]; isFirst: boolean }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title="How is this project tested?"
      draft="declare-test"
      fields={[
        {
          name: "line",
          label: "The command",
          example: "npm test",
          initial: suggested[0],
          suggestions: suggested,
          isRequired: true,
        },
        { name: "name", label: "A name for this test", initial: isFirst ? "all" : "", isRequired: true },
        {
          name: "junit",
          label: "The JUnit report that the command writes, so that Baton can list the failed tests",
          example: "report.xml",
        },
      ]}
      verb="Add test"
      write={async (test) => showSaved(await commands.declareTest(test), "The test has been added")}
    >
      <p className="soft">
        The command is saved in the project’s settings, which the whole team shares. Nothing runs until you
        allow it.
      </p>
    </FormDialog>
  );
}
