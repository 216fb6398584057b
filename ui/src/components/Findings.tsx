import type { Finding } from "../backend";
import { Link } from "./Link";
import { routeTo } from "./route";
import { ToneIcon } from "./surfaces";

export function Findings({ findings }: { findings: Finding[] }) {
  return (
    <ul className="plain-list">
      {findings.map((finding, index) => (
        <li className="item marked-line" key={index}>
          <ToneIcon tone={finding.level === "error" ? "bad" : "warn"} />
          <FindingText finding={finding} />
        </li>
      ))}
    </ul>
  );
}

export function FindingText({ finding, onFollow }: { finding: Finding; onFollow?(): void }) {
  const { path, line, message, remedy, level, rule } = finding;
  return (
    <div className="grow">
      <span className="visually-hidden">{level === "error" ? "Problem: " : "Warning: "}</span>
      {message}
      <small className="detail">
        {remedy} {/* What is missing from a pass has no place to be shown at. */}
        {(line > 1 || !rule.endsWith("-missing")) && (
          <Link to={routeTo(path, line)} title={`${path}, line ${line}`} onClickCapture={onFollow}>
            Show me
          </Link>
        )}
      </small>
    </div>
  );
}
