import "./tests.css";

import { useMutation, useMutationState, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import {
  asFailure,
  catchUp,
  commands,
  type DeclaredTest,
  type ItemKey,
  may,
  read,
  type TestState,
  useRead,
} from "../../backend";
import { Button } from "../../components/controls";
import { count, moment } from "../../components/format";
import { FailureNotice } from "../../components/Loaded";
import { Notice, type Tone, ToneIcon } from "../../components/surfaces";
import { useProject } from "../project/context";
import { idIn } from "../project/items";
import { useWriting } from "../writing/Writing";

const TONES: Record<TestState, Tone> = { passed: "ok", failed: "bad", stale: "warn", never: "plain" };

/** The declared tests with their results, and the way to run them. It opens no dialog, so it can stand in one. */
export function Tests({
  item,
  tests,
  isBrief = false,
}: {
  item: ItemKey;
  tests: DeclaredTest[];
  isBrief?: boolean;
}) {
  const { writeNow } = useWriting();
  const [isAsking, setAsking] = useState(false);
  const unallowed = tests.filter(({ is_allowed }) => !is_allowed);
  const running = useMutation({
    mutationKey: ["tests"],
    mutationFn: async (tested: ItemKey) => {
      for (const { run } of unallowed) await commands.allowTest(run);
      return commands.runTests(tested, null);
    },
    onSettled: () => catchUp(),
  });
  // A run goes on when the reader leaves the page that began it.
  const [tested] = useMutationState({
    filters: { mutationKey: ["tests"], status: "pending" },
    select: ({ state }) => state.variables as ItemKey,
  });
  const isRunning = tested !== undefined;
  const run = () => {
    setAsking(false);
    void writeNow(async () => running.mutate(item));
  };
  const failure = running.error && asFailure(running.error);
  return (
    <div className="stack tight tests">
      {tests.map((test) => (
        <Test key={test.name} test={test} isBrief={isBrief} />
      ))}
      {(isRunning || failure?.code === "test-timeout") && <Output item={tested ?? item} isLive={isRunning} />}
      {failure && failure.code !== "cancelled" && <FailureNotice tone="warn" thrown={running.error} />}
      {running.data?.remarks.map((remark) => (
        <small key={remark}>{remark}</small>
      ))}
      {isAsking && unallowed.length > 0 && (
        <Notice tone="warn" title="Allow this command to run on your computer?">
          {unallowed.map(({ name, line }) => (
            <pre key={name}>{line}</pre>
          ))}
          <p>
            The command runs the project’s code with your permissions, and agents may then run it through
            Baton too. Baton asks again if the command changes.
          </p>
        </Notice>
      )}
      <div className="row wrap">
        {isRunning ? (
          <Button
            needs="cancelTests"
            key="cancel"
            data-action="cancel-tests"
            onClick={() => void commands.cancelTests(tested)}
          >
            Cancel the run
          </Button>
        ) : isAsking ? (
          <>
            <Button look="main" data-action="allow-tests" onClick={run}>
              Allow and run
            </Button>
            <Button onClick={() => setAsking(false)}>Not now</Button>
          </>
        ) : unallowed.length > 0 && !may("allowTest") ? (
          <small>
            These tests cannot be run from a browser until they are allowed on the computer that shares the
            project.
          </small>
        ) : (
          <Button
            key="run"
            needs="runTests"
            data-action="run-tests"
            onClick={() => (unallowed.length > 0 ? setAsking(true) : run())}
          >
            Run the tests
          </Button>
        )}
      </div>
    </div>
  );
}

function Test({
  test: { name, state, message, line, last },
  isBrief,
}: {
  test: DeclaredTest;
  isBrief: boolean;
}) {
  const { today } = useProject();
  const failed = state === "failed" ? last : null;
  const report = failed?.report;
  return (
    <div className="stack tight" data-test={name} data-state={state}>
      {!isBrief && (
        <div className="marked-line">
          <ToneIcon tone={TONES[state]} />
          <div className="grow">
            {message}
            <small className="detail">
              <code>{line}</code>
              {last?.at && ` · run by ${last.by}, ${moment(last.at, today)}`}
            </small>
          </div>
        </div>
      )}
      {report?.failures?.slice(0, 10).map((failure, index) => (
        <p key={index} data-failure>
          <strong>{failure.name}</strong>
          <small className="detail">{failure.message}</small>
        </p>
      ))}
      {(report?.failed ?? 0) > 10 && <small>{count((report?.failed ?? 0) - 10, "more test")} failed.</small>}
      {failed?.output && (
        <details>
          <summary>The last lines of output from “{name}”</summary>
          <Printed text={failed.output} />
        </details>
      )}
    </div>
  );
}

function Output({ item, isLive }: { item: ItemKey; isLive: boolean }) {
  const progress = useQuery({
    ...read("testProgress", item),
    refetchInterval: isLive && 300,
    gcTime: 0,
  }).data;
  return (
    <>
      {isLive && (
        <small role="status">
          Running {progress?.running ?? "the tests"} for {idIn(item)}…
        </small>
      )}
      {progress?.output && <Printed text={progress.output} />}
    </>
  );
}

function Printed({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long output has to scroll by keyboard too.
    <div className="test-output" tabIndex={0}>
      <pre>{text}</pre>
    </div>
  );
}

export function useDeclaredTests(item: ItemKey): DeclaredTest[] {
  return useRead("declaredTests", item).data ?? [];
}
