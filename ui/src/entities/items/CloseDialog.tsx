import "./items.css";

import { type UseQueryResult, useIsMutating } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import {
  type ClosePreview,
  commands,
  type ItemClosePreview,
  type ItemCloseRequest,
  type ItemKey,
  useRead,
} from "../../backend";
import { Button, Checkbox, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { count } from "../../components/format";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice } from "../../components/surfaces";
import { useSigning } from "../approvals/signing";
import { MergeFacts, useMergePreview } from "../branches/Merge";
import { SavedFiles } from "../changes/SavedFiles";
import { Summary } from "../code/Files";
import { Thread } from "../code/Thread";
import { linkToChanges } from "../files/links";
import { useLeaseWarning } from "../leases/Holder";
import { useConvention } from "../project/conventions";
import { idBeside, isBeingJudged } from "../project/items";
import { Tests, useDeclaredTests } from "../tests/Tests";
import { useSaving } from "../writing/consent";
import { useDraft } from "../writing/draft";
import { Checks } from "./Checks";
import { Handoff } from "./Handoff";
import type { MoveDialogProps } from "./moveDialog";
import { useMoves } from "./moves";

interface Props<Preview> extends MoveDialogProps {
  query: UseQueryResult<Preview>;
  /** With `merged`, the version of the branch that was seen, it merges that too. */
  close(
    request: Omit<ItemCloseRequest, "accepts_finished">,
    merged?: string,
  ): Promise<Parameters<MoveDialogProps["onMoved"]>[0]>;
  /** What it offers instead of a reason. */
  advice?(preview: Preview): ReactNode;
  /** `onChange` says that the next change of the item is the reader's own. */
  evidence(preview: Preview, onChange: () => void): ReactNode;
  /** Further fields. */
  part?: { form: ReactNode; isReady: boolean };
}

/** The options for a close's preview. While the commit's hooks run the file already says "done", which is no news. */
export function usePreviewOptions() {
  return { enabled: useIsMutating({ mutationKey: ["saving"] }) === 0, gcTime: 0 };
}

/** What every close has: its checks, a reason to override them, a note, the lease and the sign-off. */
export function CloseDialog<Preview extends ClosePreview | ItemClosePreview>({
  card,
  query,
  close,
  advice,
  evidence,
  part,
  onMoved,
  onEnd,
}: Props<Preview>) {
  const noun = useConvention(card).item.one;
  const [note, setNote] = useDraft(`note:${card.key}`);
  const [reason, setReason] = useDraft(`reason:${card.key}`);
  const moves = useMoves();
  const threads = useRead("reviewThreads", card.key).data?.filter(({ resolved_by }) => !resolved_by) ?? [];
  const tests = useDeclaredTests(card.key);
  const mergeQuery = useMergePreview(card.key);
  const [wantsMerge, setWantsMerge] = useState(true);
  const merge = wantsMerge ? mergeQuery.data : null;
  const preview = query.isError ? undefined : query.data;
  const [firstSeen, setFirstSeen] = useState<string>();
  const [isOwnChange, setOwnChange] = useState(false);
  if (preview && firstSeen !== preview.version && (firstSeen === undefined || isOwnChange)) {
    setFirstSeen(preview.version);
    setOwnChange(false);
  }

  const needsReason = preview?.needs_reason ?? false;
  const isRefused = preview !== undefined && "is_refused" in preview && preview.is_refused;
  const holding = useLeaseWarning(preview?.card.lease);
  const signing = useSigning();
  const needsSignOff = preview?.needs_sign_off ?? false;
  const { questions, state, confirm } = useSaving(async () => {
    const seen = preview?.version ?? null;
    if (needsSignOff) await commands.signItemOff(card.key, seen, signing.credentials);
    onMoved(
      await close(
        { force_because: needsReason ? reason : null, note, seen, fence: await holding.fence() },
        merge?.version,
      ),
    );
    setNote("");
    setReason("");
  }, onEnd);

  // What its own tool has closed already can only be accepted.
  const [verb, Verb] = card.is_unreviewed ? ["accept", "Accept"] : ["close", "Close"];
  const plainly = needsSignOff
    ? `Sign off and ${verb}`
    : holding.isOthers
      ? `Take over and ${verb}`
      : merge
        ? `${Verb} and merge`
        : `${Verb} ${noun}`;
  return (
    <Dialog
      above={`${card.is_unreviewed ? "Review" : "Close"} ${idBeside(card) ?? noun}`}
      title={preview?.card.title ?? card.title}
      confirm={
        preview &&
        confirm(needsReason ? `${Verb}${merge ? " and merge" : ""} anyway` : plainly, {
          isDangerous: needsReason,
          isDisabled:
            isRefused ||
            mergeQuery.isPending ||
            Boolean(merge?.obstacle) ||
            part?.isReady === false ||
            (needsReason && !reason.trim()) ||
            (needsSignOff && !signing.isReady),
        })
      }
      alternative={
        isBeingJudged(card) && (
          <Button data-action="send-back" onClick={() => moves["send-back"](card)}>
            Send back…
          </Button>
        )
      }
      {...state}
    >
      <Loaded query={query}>
        {(shown) => (
          <>
            {firstSeen !== shown.version && (
              <Notice
                tone="info"
                title={`This ${noun} changed while you were looking. You are now seeing the latest version.`}
              />
            )}
            {questions}
            {holding.notice}
            <Checks checks={shown.checks} own={card.key} onFollow={onEnd} />
            {tests.some(({ state }) => state !== "passed") && <Tests item={card.key} tests={tests} isBrief />}
            {advice?.(shown)}
            {needsReason && (
              <TextField
                label={`To ${verb} this ${noun} anyway, give a reason`}
                name="reason"
                rows={2}
                value={reason}
                onChange={setReason}
              />
            )}
            {mergeQuery.error && <FailureNotice tone="warn" thrown={mergeQuery.error} />}
            {mergeQuery.data && (
              <div className="stack tight">
                <Checkbox
                  data-action="merges"
                  checked={wantsMerge}
                  onChange={({ target }) => setWantsMerge(target.checked)}
                >
                  Merge {mergeQuery.data.from.name} into {mergeQuery.data.into}
                  <small className="detail">
                    {wantsMerge
                      ? "A merge cannot be undone here."
                      : "The work stays on its branch, and you can merge it later."}
                  </small>
                </Checkbox>
                {merge && <MergeFacts preview={merge} />}
              </div>
            )}
            <Size item={card.key} merged={mergeQuery.data?.from.name} onFollow={onEnd} />
            <Handoff item={card.key} />
            {threads.length > 0 && (
              <div className="stack tight">
                <h3>Open comments</h3>
                {threads.map((thread) => (
                  <Thread key={thread.id} item={card.key} thread={thread} showsPlace canReply={false} />
                ))}
              </div>
            )}
            {evidence(shown, () => setOwnChange(true))}
            <TextField
              label="A note for the next agent (optional)"
              name="note"
              rows={2}
              value={note}
              onChange={setNote}
            />
            {part?.form}
            {needsSignOff && (
              <div className="stack tight">
                <h3>In this project, a person has to sign off before a card is closed</h3>
                {signing.form}
              </div>
            )}
            {!isRefused && <SavedFiles saved={shown.saved} />}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** How much code the close accepts, and what of it is on a branch besides the one that can be `merged`. */
function Size({ item, merged, onFollow }: { item: ItemKey; merged?: string; onFollow(): void }) {
  const changes = useRead("itemChanges", item, "all").data;
  if (!changes?.commits.length) return null;
  const branch = changes.commits.find(({ branch }) => branch && branch !== merged)?.branch;
  const uncommitted = changes.files.filter(({ is_uncommitted }) => is_uncommitted).length;
  return (
    <div className="stack tight">
      <h3>
        The code{" "}
        <Link className="text-button" {...linkToChanges(item)} onClickCapture={onFollow}>
          Show the changes
        </Link>
      </h3>
      <Summary summary={changes.summary} />
      {branch && (
        <Notice
          tone="warn"
          title={`Some of the code is on the branch ${branch}, which will not be merged now`}
        />
      )}
      {uncommitted > 0 && !merged && (
        <small>This folder also has uncommitted changes in {count(uncommitted, "file")}.</small>
      )}
    </div>
  );
}
