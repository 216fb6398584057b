import { commands, useRead } from "../../backend";
import { count } from "../../components/format";
import { Notice } from "../../components/surfaces";
import { whereItGoes } from "../../entities/branches/location";
import { useMergePreview } from "../../entities/branches/Merge";
import type { MoveDialogProps } from "../../entities/items/moveDialog";
import { useConvention } from "../../entities/project/conventions";
import { idBeside } from "../../entities/project/items";
import { FormDialog } from "../../entities/writing/FormDialog";

export function SendBackDialog({ card, onMoved }: MoveDialogProps) {
  const { item } = useConvention(card);
  const open = useRead("reviewThreads", card.key).data?.filter(({ resolved_by }) => !resolved_by).length ?? 0;
  const conflict = useMergePreview(card.key).data?.note_on_conflicts ?? undefined;
  return (
    <FormDialog
      above={`Send back ${idBeside(card) ?? item.one}`}
      title={card.title}
      draft={`send-back:${card.key}`}
      fields={[{ name: "note", label: "What has to change?", rows: 4, isRequired: open === 0 && !conflict }]}
      verb="Send back"
      write={({ note }) =>
        commands
          .sendItemBack(
            card.key,
            [note.trim() && note, conflict].filter(Boolean).join("\n\n") || "See the open comments.",
          )
          .then(onMoved)
      }
    >
      <p className="soft">
        The agent gets your note{open > 0 && ` and ${count(open, "open comment")}`}. The card returns for
        review once the {item.one} or its code has changed.{card.location && ` ${whereItGoes(card.location)}`}
      </p>
      {conflict && (
        <Notice tone="info" title="The agent will also get this message">
          <p>{conflict}</p>
        </Notice>
      )}
    </FormDialog>
  );
}
