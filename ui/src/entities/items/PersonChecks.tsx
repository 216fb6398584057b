import "./items.css";

import { useState } from "react";
import { commands, type ItemDetails, type PersonCheck, useRead } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { capitalised } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { ToneIcon } from "../../components/surfaces";
import { linkToItem } from "../files/links";
import { idBeside, isClosed, shownId } from "../project/items";
import { useDraft } from "../writing/draft";
import { useWriting } from "../writing/Writing";
import { useMoves } from "./moves";

export function titleOfChecks(checks: PersonCheck[]): string {
  return checks.some(({ document }) => document) ? "For you to approve" : "For you to try";
}

/** The tests that a person tries, or the documents that they approve. */
export function PersonChecks({ item, onFollow }: { item: ItemDetails; onFollow?(): void }) {
  return (
    <ol className="plain-list person-checks">
      {item.person_checks.map((check, index) => (
        <OneCheck key={index} {...{ item, check, onFollow }} number={index + 1} />
      ))}
    </ol>
  );
}

export function PersonChecksDialog({ target }: { target: string }) {
  const { closeDialog } = useWriting();
  const moves = useMoves();
  const query = useRead("item", target);
  const item = query.data;
  const canClose = item?.open_checks === 0 && item.is_finished && !isClosed(item);
  return (
    <Dialog
      above={item && [idBeside(item), titleOfChecks(item.person_checks)].filter(Boolean).join(" · ")}
      title={item?.title ?? ""}
      confirm={canClose ? { text: "Continue to closing…", run: () => moves.close(item) } : undefined}
      isOnlyToRead
      onCancel={closeDialog}
    >
      <Loaded query={query}>{(shown) => <PersonChecks item={shown} onFollow={closeDialog} />}</Loaded>
    </Dialog>
  );
}

function OneCheck({
  item,
  check,
  number,
  onFollow,
}: {
  item: ItemDetails;
  check: PersonCheck;
  number: number;
  onFollow?(): void;
}) {
  const { writeNow, showSaved } = useWriting();
  const [issue, setIssue] = useDraft(`issue:${item.key}:${number}`);
  const [isReporting, setReporting] = useState(issue !== "");
  const [isSaving, setSaving] = useState(false);
  const [pass, report] = check.document
    ? ["Approve", "Ask for changes…"]
    : ["Mark as passed", "Report a problem…"];
  const record = async (found: string | null) => {
    setSaving(true);
    await writeNow(async () => {
      const saved = await commands.judgeItem(item.key, { number, issue: found, seen: item.version });
      setIssue("");
      setReporting(false);
      showSaved(
        saved,
        found
          ? `${shownId(item)} has been sent back`
          : check.document
            ? "The document has been approved"
            : "The test has passed",
      );
    });
    setSaving(false);
  };
  const state = check.has_passed ? "passed" : check.issue ? "issue" : "open";
  return (
    <li className="item marked-line" data-person-check={state}>
      <ToneIcon tone={({ passed: "ok", issue: "bad", open: "plain" } as const)[state]} />
      <div className="grow stack tight">
        <div>
          {check.document ? (
            <Link {...linkToItem(item.key, check.document)} onClickCapture={onFollow}>
              {check.title}
            </Link>
          ) : (
            check.title
          )}
          {check.expected && (
            <p className="soft">
              <strong>What should happen:</strong> {check.expected}
            </p>
          )}
          {check.why && !check.has_passed && (
            <small className="detail">A person needs to check this. {capitalised(check.why)}</small>
          )}
          {check.issue && (
            <p className="keep-lines">
              <strong>Reported problem:</strong> {check.issue}
            </p>
          )}
        </div>
        {isReporting && (
          <TextField
            label={check.document ? "What has to change?" : "What happened instead?"}
            name="issue"
            rows={2}
            value={issue}
            onChange={setIssue}
          />
        )}
        {!isClosed(item) && !check.has_passed && (
          <div className="row">
            {isReporting ? (
              <>
                <Button
                  data-action="send-issue"
                  disabled={isSaving || !issue.trim()}
                  onClick={() => record(issue)}
                >
                  Send back
                </Button>
                <Button onClick={() => setReporting(false)}>Cancel</Button>
              </>
            ) : (
              <>
                <Button data-action="pass" disabled={isSaving} onClick={() => record(null)}>
                  {pass}
                </Button>
                <Button data-action="issue" onClick={() => setReporting(true)}>
                  {report}
                </Button>
              </>
            )}
          </div>
        )}
      </div>
    </li>
  );
}
