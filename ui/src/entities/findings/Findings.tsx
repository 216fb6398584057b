import { commands, type Finding, type Fix, type ItemKey, type Problem } from "../../backend";
import { Button } from "../../components/controls";
import { Link } from "../../components/routing/Link";
import { ToneIcon } from "../../components/surfaces";
import { linkToFile } from "../files/links";
import { idIn, withId } from "../project/items";
import { useWriting } from "../writing/Writing";
import { AdoptEditDialog } from "./AdoptEditDialog";

/** What is on screen, which its own findings need not name. */
export interface Surroundings {
  /** A file's path. */
  here?: string;
  own?: ItemKey;
}

export function Findings({ findings, ...surroundings }: { findings: (Problem | Finding)[] } & Surroundings) {
  return (
    <ul className="plain-list">
      {findings.map((finding, index) => (
        <li className="item marked-line" key={index} data-rule={finding.rule}>
          <ToneIcon tone={finding.level === "error" ? "bad" : "warn"} />
          <FindingText finding={finding} {...surroundings} />
        </li>
      ))}
    </ul>
  );
}

export function FindingText({
  finding,
  here,
  own,
  onFollow,
}: Surroundings & { finding: Problem | Finding; onFollow?(): void }) {
  const { path, line, message, remedy, level, about } = finding;
  const [item, id] =
    "item" in finding ? [finding.item, finding.item && idIn(finding.item)] : [null, finding.stage_plan];
  const place = path === here ? line > 1 && "Show me" : own && own === item ? "Show me" : withId(id, about);
  return (
    <div className="grow">
      <span className="visually-hidden">{level === "error" ? "Problem: " : "Warning: "}</span>
      {message}
      <small className="detail">
        {remedy}{" "}
        {place && finding.fix !== "rebuild-claims" && (
          <Link {...linkToFile(path, line, item)} title={`${path}, line ${line}`} onClickCapture={onFollow}>
            {place}
          </Link>
        )}
      </small>
      {finding.fix && <FixButtons fix={finding.fix} path={path} />}
    </div>
  );
}

const FIX_WORDS: Record<Fix, [button: string, done: string]> = {
  renumber: ["Give this file a new number", "The file has a new number"],
  "refresh-handoff": ["Update the handoff file", "The handoff file is up to date"],
  "point-to-newest": ["Use the newest version", "The newest version is now the current plan"],
  "rebuild-claims": ["Rebuild the list", "The list of reservations and approvals has been rebuilt"],
  restore: ["Restore the file", "The file has been restored"],
  "new-version": ["Restore the agreed text", "The agreed text has been restored"],
};

function FixButtons({ fix, path }: { fix: Fix; path: string }) {
  const { openDialog, writeNow, showSaved } = useWriting();
  const [button, done] = FIX_WORDS[fix];
  return (
    <div className="row wrap fixes">
      {fix === "new-version" && (
        <Button needs="freezePlan" onClick={() => openDialog(<AdoptEditDialog path={path} />)}>
          Publish as a new version…
        </Button>
      )}
      <Button
        needs="fix"
        data-action="fix"
        onClick={() => writeNow(async () => showSaved(await commands.fix(path), done))}
      >
        {button}
      </Button>
    </div>
  );
}
