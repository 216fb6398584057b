import { ShieldCheck } from "lucide-react";
import { type Problem, useRead } from "../../backend";
import { number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useShowMore } from "../../components/lists";
import { Empty, Notice, Page, Panel } from "../../components/surfaces";
import { Findings } from "../../entities/findings/Findings";

export function FindingsPage() {
  return (
    <Page title="Problems and warnings">
      <Loaded query={useRead("findings")}>
        {({ findings, unchecked }) => (
          <>
            {unchecked.map((what) => (
              <Notice key={what} tone="info" title="Not checked">
                <p>{what}</p>
              </Notice>
            ))}
            {findings.length === 0 ? (
              <Empty icon={ShieldCheck} title="No problems or warnings">
                Baton checks the work, its evidence and the history whenever a file changes.
              </Empty>
            ) : (
              <div className="stack readable">
                <Group title="Problems" findings={findings.filter(({ level }) => level === "error")} />
                <Group title="Warnings" findings={findings.filter(({ level }) => level === "warning")} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Group({ title, findings }: { title: string; findings: Problem[] }) {
  const [shown, more] = useShowMore(findings, 100);
  if (findings.length === 0) return null;
  return (
    <Panel title={title} aside={number(findings.length)}>
      <Findings findings={shown} />
      {more}
    </Panel>
  );
}
