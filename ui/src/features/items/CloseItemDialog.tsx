import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { commands, type ItemClosePreview, read, type TaskBox } from "../../backend";
import { Checkbox } from "../../components/controls";
import { capitalised, number } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { CloseDialog, usePreviewOptions } from "../../entities/items/CloseDialog";
import type { MoveDialogProps } from "../../entities/items/moveDialog";
import { useConvention } from "../../entities/project/conventions";
import { useWriting } from "../../entities/writing/Writing";
import { FoldedDeltas } from "./Deltas";

export function CloseItemDialog(props: MoveDialogProps) {
  const { key, is_unreviewed } = props.card;
  const query = useQuery({ ...read("previewItemClose", key), ...usePreviewOptions() });
  return (
    <CloseDialog
      {...props}
      query={query}
      close={(given, merged) => {
        const request = { ...given, accepts_finished: is_unreviewed };
        return merged === undefined
          ? commands.closeItem(key, request)
          : commands.closeAndMergeItem(key, request, merged);
      }}
      evidence={(preview, onChange) => (
        <>
          <FoldedDeltas deltas={preview.deltas} />
          <Boxes preview={preview} onChange={onChange} />
        </>
      )}
    />
  );
}

/** Those that were open come first, since they are what the reader has to judge. A tick moves none. */
function Boxes({
  preview: { boxes, card, version },
  onChange,
}: {
  preview: ItemClosePreview;
  onChange(): void;
}) {
  const { task, has_ticks } = useConvention(card);
  const { writeNow } = useWriting();
  const [wereTicked] = useState(() => boxes.map(({ is_ticked }) => is_ticked));
  const [isSaving, setSaving] = useState(false);
  const ordered = [...boxes.entries()].sort(
    ([one], [other]) => Number(wereTicked[one] ?? 0) - Number(wereTicked[other] ?? 0),
  );
  const [shown, more] = useShowMore(ordered, 6);
  const tick = async ({ path, line }: TaskBox, is_ticked: boolean) => {
    setSaving(true);
    onChange();
    await writeNow(
      async () =>
        void (await commands.tickItem(card.key, { path, line, is_ticked, seen: version, is_review: true })),
    );
    setSaving(false);
  };
  if (boxes.length === 0) return null;
  return (
    <div className="stack tight start">
      <h3>
        {capitalised(task.many)}{" "}
        <small>
          {number(card.tasks.done)} of {number(card.tasks.total)} {has_ticks ? "ticked" : "done"}
        </small>
      </h3>
      <ul className="plain-list checks">
        {shown.map(([index, box]) => (
          <li key={index} data-box={box.is_ticked ? "ticked" : "open"}>
            <Checkbox
              checked={box.is_ticked}
              disabled={isSaving || !has_ticks}
              onChange={({ target }) => tick(box, target.checked)}
            >
              {box.text}
              {box.is_optional && <small> (optional)</small>}
            </Checkbox>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
