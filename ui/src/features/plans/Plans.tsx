import "./Plans.css";

import { Navigate, useNavigate } from "@tanstack/react-router";
import { ArrowRight, GitCompareArrows, Share } from "lucide-react";
import { useRead, type Version } from "../../backend";
import { Button, IconButton, Segmented, Select } from "../../components/controls";
import { day } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Empty, Page, Panel } from "../../components/surfaces";
import { DocumentPage } from "../../entities/documents/DocumentPage";
import { linkToFile } from "../../entities/files/links";
import { Findings } from "../../entities/findings/Findings";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { LAYOUTS, type Layout, Parts } from "./PlanPart";
import { PlansTabs } from "./PlansTabs";
import { Summary } from "./Summary";

export interface PlansSearch {
  from?: string;
  to?: string;
  layout?: Layout;
}

export function Plans({ search }: { search: PlansSearch }) {
  const { has_specs } = useProject();
  return (
    <Loaded query={useRead("plans")}>
      {(versions) => {
        const named = (id?: string) => versions.find((version) => version.id === id);
        const to = named(search.to) ?? versions.find((version) => version.is_current);
        if (!to) return has_specs ? <Navigate to="/plans/specs" replace /> : <NoPlan />;
        if (versions.length === 1)
          return (
            <DocumentPage
              path={to.path}
              above="The only version so far"
              actions={
                <>
                  <DraftButton />
                  <PlansTabs />
                </>
              }
            />
          );
        // When the first version is the current one, there is still a later one to look at.
        const [older, newer] =
          to === versions[0] && !search.to
            ? [to, versions[1] ?? to]
            : [versions[versions.indexOf(to) - 1] ?? to, to];
        return (
          <Compared
            versions={versions}
            from={named(search.from) ?? older}
            to={newer}
            layout={search.layout ?? "inline"}
          />
        );
      }}
    </Loaded>
  );
}

function DraftButton() {
  const navigate = useNavigate();
  return (
    <Button
      needs="freezePlan"
      look="main"
      data-action="draft"
      onClick={() => navigate({ to: "/plans/draft" })}
    >
      Draft the next version
    </Button>
  );
}

function NoPlan() {
  return (
    <Page title="Plans">
      <Empty icon={GitCompareArrows} title="No plan yet">
        The plan will appear here once its first version has been saved as plans/PLAN-v1.md.
      </Empty>
    </Page>
  );
}

function Compared({
  versions,
  from,
  to,
  layout,
}: {
  versions: Version[];
  from: Version;
  to: Version;
  layout: Layout;
}) {
  const navigate = useNavigate({ from: "/plans/" });
  // What goes undeclared is in the summary already.
  const findings =
    useRead("findings").data?.findings.filter(
      ({ path, rule }) => path.startsWith("plans/") && rule !== "plan-diff-undeclared",
    ) ?? [];
  const options = versions.map(({ id, is_current }) => ({
    value: id,
    text: is_current ? `${id} · current` : id,
  }));
  const choose = (choice: PlansSearch) =>
    navigate({ to: "/plans", search: { from: from.id, to: to.id, layout, ...choice }, replace: true });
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
      <Segmented
        label="Layout"
        options={LAYOUTS}
        value={layout}
        onChange={(next) => navigate({ search: (search) => ({ ...search, layout: next }), replace: true })}
      />
      <IconButton
        icon={Share}
        label="Export these changes"
        data-action="export"
        onClick={() => navigate({ to: "/export", search: { from: from.id, to: to.id } })}
      />
      <DraftButton />
      <PlansTabs />
    </>
  );
  return (
    <Page title="Plans" actions={<div className="row plans-actions">{actions}</div>}>
      {findings.length > 0 && (
        <Panel title="Problems and warnings">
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
              {declared ? <WithIds>{declared}</WithIds> : "The author did not say what changed."}
            </p>
            <small>
              <Link {...linkToFile(path)}>{id}</Link> ·{" "}
              {frozen_at ? `published ${day(frozen_at, today)}` : "not published yet"}
            </small>
          </div>
        ))}
      </div>
    </Panel>
  );
}
