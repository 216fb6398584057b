import type { TailoredReport } from "../../backend";
import { count } from "../../components/format";
import { Notice } from "../../components/surfaces";
import { Blocks } from "../../entities/markdown/Blocks";
import type { Clients } from "./clients";
import { Part } from "./Part";
import { Tick, TickableSection } from "./TickableSection";

/** The words and figures that the file will hold. With `clients`, they can be ticked and reworded. */
export function Preview({
  report,
  clients,
  logo = clients?.current.logo,
}: {
  report: TailoredReport;
  clients?: Clients;
  logo?: string | null;
}) {
  const { summary, outline } = report;
  const fixed = summary.sections.filter(({ is_attachment }) => !clients || is_attachment);
  return (
    <div className="stack">
      {summary.notices.map((notice) => (
        <Notice key={notice} tone="info" title={notice} />
      ))}
      {clients && <FailedChecks report={report} />}
      {report.contradiction && <Notice tone="warn" title={report.contradiction} />}
      <article className="sheet prose" aria-label="Preview" data-preview data-is-tickable={clients && true}>
        <header className="row">
          <div className="grow">
            <h2 className="export-title">{summary.title}</h2>
            <p className="soft">{summary.dateline}</p>
          </div>
          {logo && <img className="export-logo" src={logo} alt="Logo" />}
        </header>
        <Blocks blocks={summary.cover_note} />
        {clients &&
          outline.map((section) => <TickableSection key={section.key} section={section} clients={clients} />)}
        {fixed.map(({ title, parts }, index) => (
          <section key={index} className="prose">
            <h2>{title}</h2>
            {parts.map((part, at) => (
              <Part key={at} part={part} />
            ))}
          </section>
        ))}
        <hr />
        <div className="report-line">
          {clients && (
            <Tick name="source" label="Which version of the files this describes" isShown clients={clients} />
          )}
          <small>
            {summary.provenance || "The report does not say which version of the files it describes."}
          </small>
        </div>
      </article>
    </div>
  );
}

/** Only the lead sees this. */
function FailedChecks({ report: { outline, left_out } }: { report: TailoredReport }) {
  const failed = outline.flatMap(({ lines }) => lines).filter(({ has_failed }) => has_failed).length;
  if (failed === 0) return null;
  return (
    <div data-failed-checks={left_out.length > 0 ? "left-out" : "mentioned"}>
      {left_out.length > 0 ? (
        <Notice tone="warn" title={`This report leaves out ${count(left_out.length, "failed check")}`}>
          {left_out.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </Notice>
      ) : (
        <Notice tone="info" title={`This report mentions ${count(failed, "failed check")}`}>
          <p>They are marked below. You can reword them, or untick them to leave them out.</p>
        </Notice>
      )}
    </div>
  );
}
