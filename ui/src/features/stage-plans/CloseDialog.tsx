import "./CloseDialog.css";

import { keepPreviousData, useIsMutating, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Check, type ClosePreview, commands, read } from "../../backend";
import { useHolding } from "../../components/approvals/leases";
import { useSigning } from "../../components/approvals/signing";
import { Button, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { FindingText } from "../../components/Findings";
import { Link } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { useMoves } from "../../components/moves";
import { routeTo } from "../../components/route";
import { SavedFiles } from "../../components/SavedFiles";
import { Notice, type Tone, ToneIcon } from "../../components/surfaces";
import { useSettled } from "../../components/time";
import { VerifyBlock } from "../../components/verify/VerifyBlock";
import { useSaving } from "../../components/writing/consent";
import { useDraft } from "../../components/writing/draft";
import type { MoveDialogProps } from "./moveDialog";
import { type NextChoice, useWhatNext } from "./WhatNext";

export function CloseDialog({ card, onMoved, onEnd }: MoveDialogProps) {
  const [note, setNote] = useDraft(`note:${card.path}`);
  const [reason, setReason] = useDraft(`reason:${card.path}`);
  const moves = useMoves();
  const [choice, setChoice] = useState<NextChoice>("nothing");
  const whatNext = useWhatNext(card.path, choice, setChoice);
  // While the commit's hooks run the file already says "done", which is not news to show here.
  const isSaving = useIsMutating({ mutationKey: ["saving"] }) > 0;
  const query = useQuery({
    ...read("previewClose", card.path, useSettled(whatNext.forPreview)),
    enabled: !isSaving,
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  const preview = query.isError ? undefined : query.data;
  const [firstSeen, setFirstSeen] = useState<string>();
  if (preview && firstSeen === undefined) setFirstSeen(preview.version);

  const needsReason = preview?.needs_reason ?? false;
  const holding = useHolding(preview?.card.lease);
  const signing = useSigning();
  const needsSignOff = preview?.needs_sign_off ?? false;
  const verb = needsSignOff ? "Sign off and close" : holding.isOthers ? "Take over and close" : "Close it";
  const { questions, state, confirm } = useSaving(async () => {
    const seen = preview?.version ?? null;
    if (needsSignOff) await commands.signOff(card.path, seen, signing.credentials);
    onMoved(
      await commands.close(card.path, {
        force_because: needsReason ? reason : null,
        note,
        next: whatNext.next,
        seen,
        fence: await holding.fence(),
      }),
    );
    whatNext.clear();
    setNote("");
    setReason("");
  }, onEnd);

  return (
    <Dialog
      above={`Close ${card.id}`}
      title={preview?.card.title ?? card.title}
      confirm={
        preview &&
        confirm(needsReason ? "Close anyway" : verb, {
          isDangerous: needsReason,
          isDisabled:
            !whatNext.isReady || (needsReason && !reason.trim()) || (needsSignOff && !signing.isReady),
        })
      }
      alternative={
        (card.column === "review" || card.column === "in-progress") && (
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
                title="This stage-plan changed while you were looking. You see its new state."
              />
            )}
            {questions}
            {holding.notice}
            <Checks preview={shown} onLeave={onEnd} />
            {shown.falls_short && choice !== "rest" && (
              <Notice
                tone="info"
                title="Did time run out?"
                action={<Button onClick={() => setChoice("rest")}>Carry over the rest</Button>}
              >
                <p>Close what is done, and put the rest into a new stage-plan.</p>
              </Notice>
            )}
            {needsReason && (
              <TextField
                label="To close it anyway, say why"
                name="reason"
                rows={2}
                value={reason}
                onChange={setReason}
              />
            )}
            <Evidence preview={shown} onLeave={onEnd} />
            <TextField
              label="A note for the next agent (optional)"
              name="note"
              rows={2}
              value={note}
              onChange={setNote}
            />
            {whatNext.form}
            {needsSignOff && (
              <div className="stack tight">
                <h3>This project closes a pass only with a person's sign-off</h3>
                {signing.form}
              </div>
            )}
            <SavedFiles saved={shown.saved} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

const TONES: Record<Check["outcome"], Tone> = {
  passed: "ok",
  unchecked: "plain",
  warning: "warn",
  failed: "bad",
};

function Checks({ preview, onLeave }: { preview: ClosePreview; onLeave(): void }) {
  return (
    <ul className="plain-list checks" aria-label="Checks">
      {preview.checks.map(({ outcome, text, finding }, index) => (
        <li key={index} className="marked-line" data-check={outcome}>
          <ToneIcon tone={TONES[outcome]} />
          {finding ? <FindingText finding={finding} onFollow={onLeave} /> : text}
        </li>
      ))}
    </ul>
  );
}

function Evidence({
  preview: { evidence, exit_criteria, card },
  onLeave,
}: {
  preview: ClosePreview;
  onLeave(): void;
}) {
  return (
    <>
      {evidence && evidence[1].total !== null && (
        <VerifyBlock block={evidence[1]}>
          <small>
            From{" "}
            <Link to={routeTo(evidence[0].path)} onClickCapture={onLeave}>
              {evidence[0].title}
            </Link>
          </small>
        </VerifyBlock>
      )}
      {exit_criteria && (
        <div>
          <h3>The stage “{card.stage_title}” is finished when</h3>
          <p className="soft keep-lines">{exit_criteria}</p>
        </div>
      )}
    </>
  );
}
