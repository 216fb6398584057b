import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { useState } from "react";
import { type Check, type ClosePreview, commands, read } from "../../backend";
import { Button, Checkbox } from "../../components/controls";
import { Link } from "../../components/routing/Link";
import { Notice } from "../../components/surfaces";
import { useDebounced } from "../../components/time";
import { VerifyBlock } from "../../entities/evidence/VerifyBlock";
import { linkToFile } from "../../entities/files/links";
import { CloseDialog, usePreviewOptions } from "../../entities/items/CloseDialog";
import type { MoveDialogProps } from "../../entities/items/moveDialog";
import { useWhatNext } from "./WhatNext";

export function CloseStagePlanDialog(props: MoveDialogProps) {
  const { path } = props.card;

  const whatNext = useWhatNext(path);
  const [isChecked, setChecked] = useState(false);
  const query = useQuery({
    ...read("previewClose", path, useDebounced(whatNext.forPreview)),
    ...usePreviewOptions(),
    placeholderData: keepPreviousData,
    select: (preview) => (isChecked ? asChecked(preview) : preview),
  });
  return (
    <CloseDialog
      {...props}
      query={query}
      close={async (given, merged) => {
        const request = { ...given, next: whatNext.next };
        const moved = await (merged === undefined
          ? (isChecked ? commands.closeAsChecked : commands.close)(path, request)
          : commands.closeAndMerge(path, request, isChecked, merged));
        whatNext.clear();
        return moved;
      }}
      advice={({ falls_short, checks }) =>
        isChecked || checks.some(isAboutMissingEvidence) ? (
          <Checkbox
            data-action="checked-myself"
            checked={isChecked}
            onChange={({ target }) => setChecked(target.checked)}
          >
            I have checked this myself
            <small className="detail">
              Use this for work that has nothing to count. Your acceptance is recorded in place of the
              evidence.
            </small>
          </Checkbox>
        ) : (
          falls_short &&
          whatNext.choice !== "rest" && (
            <Notice
              tone="info"
              title="Did time run out?"
              action={<Button onClick={() => whatNext.choose("rest")}>Carry over the rest</Button>}
            >
              <p>Close the part that is done, and move the rest into a new stage-plan.</p>
            </Notice>
          )
        )
      }
      evidence={(preview) => <Evidence preview={preview} onLeave={props.onEnd} />}
      part={whatNext}
    />
  );
}

function isAboutMissingEvidence({ finding }: Check): boolean {
  return finding?.rule === "verify-missing";
}

function asChecked(preview: ClosePreview): ClosePreview {
  const checks = preview.checks.filter((check) => !isAboutMissingEvidence(check));
  return { ...preview, checks, needs_reason: checks.some(({ outcome }) => outcome === "failed") };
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
        <VerifyBlock path={evidence[0].path} block={evidence[1]} onFollow={onLeave}>
          <small>
            From{" "}
            <Link {...linkToFile(evidence[0].path)} onClickCapture={onLeave}>
              {evidence[0].title}
            </Link>
          </small>
        </VerifyBlock>
      )}
      {exit_criteria && (
        <div>
          <h3>The stage “{card.stage_title}” is complete when</h3>
          <p className="soft keep-lines">{exit_criteria}</p>
        </div>
      )}
    </>
  );
}
