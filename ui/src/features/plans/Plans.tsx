import "./Plans.css";

import { ArrowRight, GitCompareArrows, Share } from "lucide-react";
import { useState } from "react";
import { useRead, type Version } from "../../backend";
import { Button, IconButton, Segmented, Select } from "../../components/controls";
import { DocumentPage } from "../../components/document/DocumentPage";
import { Findings } from "../../components/Findings";
import { day } from "../../components/format";
import { Link, WithIds } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { useProject } from "../../components/project";
import { navigate, routeTo } from "../../components/route";
import { Empty, Page, Panel } from "../../components/surfaces";
import { type Layout, Parts } from "./PlanPart";
import { Summary } from "./Summary";

const LAYOUTS = [
  { value: "inline" as const, text: "Inline" },
  { value: "side-by-side" as const, text: "Side by side" },
];

const DRAFT = (
  <Button look="main" data-action="draft" onClick={() => navigate({ screen: "plan-draft" })}>
    Draft the next version
  </Button>
);

export function Plans({ route }: { route: { from?: string; to?: string } }) {
  return (
    <Loaded query={useRead("plans")}>
      {(versions) => {
        const named = (id?: string) => versions.find((version) => version.id === id);
        const to = named(route.to) ?? versions.find((version) => version.is_current);
        if (!to) return <NoPlan />;
        if (versions.length === 1)
          return <DocumentPage path={to.path} above="The only version so far" actions={DRAFT} />;
        // When the first version is the current one, there is still a later one to look at.
        const [older, newer] =
          to === versions[0] && !route.to
            ? [to, versions[1] ?? to]
            : [versions[versions.indexOf(to) - 1] ?? to, to];
        return <Compared versions={versions} from={named(route.from) ?? older} to={newer} />;
      }}
    </Loaded>
  );
}

function NoPlan() {
  return (
    <Page title="Plans">
      <Empty icon={GitCompareArrows} title="No plan yet">
        The plan appears here once its first version is written to plans/PLAN-v1.md.
      </Empty>
    </Page>
  );
}

function Compared({ versions, from, to }: { versions: Version[]; from: Version; to: Version }) {
  const [layout, setLayout] = useState<Layout>("inline");
  // What goes undeclared is in the summary already.
  const findings =
    useRead("check").data?.findings.filter(
      ({ path, rule }) => path.startsWith("plans/") && rule !== "plan-diff-undeclared",
    ) ?? [];
  const options = versions.map(({ id, is_current }) => ({
    value: id,
    text: is_current ? `${id} · current` : id,
  }));
  const choose = (choice: { from?: string; to?: string }) =>
    navigate({ screen: "plans", from: from.id, to: to.id, ...choice }, "replace");
  const actions = (
    <>
      <Select
        label="Compare from"
        options={options}
        value={from.id}
        onChange={(id) => choose({ from: id })}
      />
      <ArrowRight size={16} className="soft" />
      <Select label="Compare to" options={options} value={to.id} onChange={(id) => choose({ to: id })} />
      <span className="grow" />
      <Segmented label="Layout" options={LAYOUTS} value={layout} onChange={setLayout} />
      <IconButton
        icon={Share}
        label="Export these changes"
        data-action="export"
        onClick={() => navigate({ screen: "export", subject: { kind: "plans", from: from.id, to: to.id } })}
      />
      {DRAFT}
    </>
  );
  return (
    <Page title="Plans" actions={<div className="row plans-actions">{actions}</div>}>
      {findings.length > 0 && (
        <Panel title="What Baton found">
          <Findings findings={findings} />
        </Panel>
      )}
      <Loaded query={useRead("comparePlans", from.id, to.id)}>
        {(comparison) => (
          <div className="with-aside">
            <article className="sheet" data-layout={layout}>
              {layout === "side-by-side" && (
                <div className="sides">
                  <small>{from.id}</small>
                  <small>{to.id}</small>
                </div>
              )}
              <Parts parts={comparison.parts} layout={layout} isFolded={comparison.summary.length > 0} />
            </article>
            <aside className="stack" aria-label="Summary">
              <Summary summary={comparison.summary} />
              {comparison.steps.length > 0 && <Declared steps={comparison.steps} />}
            </aside>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Declared({ steps }: { steps: Version[] }) {
  const { today } = useProject();
  return (
    <Panel title="What the author said">
      <div className="stack tight">
        {steps.map(({ id, path, declared, frozen_at }) => (
          <div key={id}>
            <p className="soft keep-lines">
              {declared ? <WithIds>{declared}</WithIds> : "Nothing about what changed."}
            </p>
            <small>
              <Link to={routeTo(path)}>{id}</Link> ·{" "}
              {frozen_at ? `frozen ${day(frozen_at, today)}` : "not frozen yet"}
            </small>
          </div>
        ))}
      </div>
    </Panel>
  );
}
