import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { type Finding, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { Findings } from "../../components/Findings";
import { number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Empty, Notice, Page, Panel } from "../../components/surfaces";

const AT_A_TIME = 100;

export function FindingsPage() {
  return (
    <Page title="Findings">
      <Loaded query={useRead("check")}>
        {({ findings, unchecked }) => (
          <>
            {unchecked.map((what) => (
              <Notice key={what} tone="info" title="Not checked">
                <p>{what}</p>
              </Notice>
            ))}
            {findings.length === 0 ? (
              <Empty icon={ShieldCheck} title="Nothing found">
                Baton checks the plans, the evidence and the history whenever a file changes.
              </Empty>
            ) : (
              <div className="stack readable">
                <Group title="Problems" findings={findings.filter(({ level }) => level === "error")} />
                <Group title="Worth a look" findings={findings.filter(({ level }) => level === "warning")} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Group({ title, findings }: { title: string; findings: Finding[] }) {
  const [shown, setShown] = useState(AT_A_TIME);
  if (findings.length === 0) return null;
  return (
    <Panel title={title} aside={number(findings.length)}>
      <Findings findings={findings.slice(0, shown)} />
      {findings.length > shown && <Button onClick={() => setShown(shown + AT_A_TIME)}>Show more</Button>}
    </Panel>
  );
}
