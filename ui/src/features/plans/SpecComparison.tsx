import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import { type SpecComparison as Comparison, read, type SpecVersion } from "../../backend";
import { Segmented, Select } from "../../components/controls";
import { moment } from "../../components/format";
import { Detail, Section } from "../../components/ListAndDetail";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice } from "../../components/surfaces";
import { linkToFile } from "../../entities/files/links";
import { useProject } from "../../entities/project/context";
import { LAYOUTS, type Layout } from "./PlanPart";
import { Requirements } from "./Requirements";
import { ChangedSections, WholeText } from "./SpecSections";
import { specName } from "./specName";

export interface SpecSearch {
  path?: string;
  from?: string;
  to?: string;
  layout?: Layout;
}

export function SpecComparison({ path, from, to, layout = "inline" }: SpecSearch & { path: string }) {
  const query = useQuery({
    ...read("compareSpec", path, from ?? null, to ?? null),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>{(comparison) => <Compared comparison={comparison} layout={layout} />}</Loaded>
  );
}

function Compared({ comparison, layout }: { comparison: Comparison; layout: Layout }) {
  const { spec, versions, from, to, has_requirements, requirements, sections, fault, notes } = comparison;
  const navigate = useNavigate({ from: "/plans/specs" });
  const { today } = useProject();
  const choose = (choice: SpecSearch) =>
    navigate({ search: (search) => ({ ...search, ...choice }), replace: true });
  const picker = (label: string, chosen: SpecVersion | null, side: "from" | "to") => (
    <Select
      label={label}
      options={withVersion(versions, chosen).map((one) => ({ value: one.id, text: describe(one, today) }))}
      value={chosen?.id ?? null}
      onChange={(id) => choose({ [side]: id })}
    />
  );
  const above = (
    <>
      {spec.kind} ·{" "}
      {spec.is_deleted ? `${spec.path} (removed)` : <Link {...linkToFile(spec.path)}>{spec.path}</Link>}
    </>
  );
  return (
    <Detail above={above} title={specName(spec)}>
      {(from || versions.length > 1) && (
        <div className="row spec-versions">
          {picker("Compare from", from, "from")}
          <ArrowRight size={16} className="soft" />
          {picker("Compare to", to, "to")}
        </div>
      )}
      {notes.map((note) => (
        <Notice key={note} tone="warn" title="Versions may be missing">
          <p>{note}</p>
        </Notice>
      ))}
      {fault && <FailureNotice thrown={fault} />}
      {!fault && !from && (
        <>
          <Notice
            tone="info"
            title={versions.length > 1 ? "This is the first version" : "The only version so far"}
          >
            {to.at && <p>{describe(to, today)}</p>}
          </Notice>
          <WholeText sections={sections} />
        </>
      )}
      {!fault && from && (
        <>
          <Section title="Requirements">
            {requirements.length === 0 && (
              <p className="soft">
                {has_requirements
                  ? "No requirement was added, changed or removed."
                  : "This document defines no numbered requirements, so only its text is compared."}
              </p>
            )}
            <Requirements requirements={requirements} />
          </Section>
          <section>
            <header className="row">
              <h3 className="grow">Text</h3>
              <Segmented
                label="Layout"
                options={LAYOUTS}
                value={layout}
                onChange={(next) => choose({ layout: next })}
              />
            </header>
            <ChangedSections key={`${from.id} ${to.id}`} sections={sections} layout={layout} />
          </section>
        </>
      )}
    </Detail>
  );
}

/** A link may name a time at which no listed version was current. */
function withVersion(versions: SpecVersion[], chosen: SpecVersion | null): SpecVersion[] {
  return !chosen || versions.some(({ id }) => id === chosen.id) ? versions : [...versions, chosen];
}

function describe({ at, author, subject }: SpecVersion, today: string): string {
  return [at && moment(at, today), subject, author].filter(Boolean).join(" · ");
}
