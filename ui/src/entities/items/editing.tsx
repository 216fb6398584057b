// The dialogs that change a card, cancel it and reopen it.

import { useState } from "react";
import { asFailure, commands, type ItemCard, type ItemEdit, useRead, type WorkItem } from "../../backend";
import { Checkbox } from "../../components/controls";
import { capitalised, count } from "../../components/format";
import { toggled } from "../../components/lists";
import { showToast } from "../../components/Toast";
import { useSigning } from "../approvals/signing";
import { useLeaseWarning } from "../leases/Holder";
import { idBeside, shownId } from "../project/items";
import { FormDialog } from "../writing/FormDialog";
import type { FormField } from "../writing/fields";
import { useWriting } from "../writing/Writing";

type Name = keyof ItemEdit;

const PRIORITIES = ["high", "medium", "low"];
const AS_IT_IS = "no change";

/** Only what the person has changed is saved, so an agent's edit of another field stays. */
export function EditDialog({ card }: { card: ItemCard }) {
  const { showSaved } = useWriting();
  const was = {
    title: card.title,
    priority: card.priority ?? "none",
    due: card.due ?? "",
    owner: card.owner ?? "",
  };
  const title: FormField<Name> = { name: "title", label: "Title", isRequired: true, initial: was.title };
  return (
    <FormDialog
      above={`Edit ${idBeside(card) ?? "card"}`}
      title={card.title}
      draft={`edit:${card.key}`}
      fields={[title, usePlanningFields(was)]}
      verb="Save"
      write={async (values) => {
        const edit = changed(values, was);
        if (Object.keys(edit).length > 0)
          showSaved(await commands.editItem(card.key, edit), `${shownId(card)} has been updated`);
      }}
    />
  );
}

/** Each card is saved by itself, so a failure leaves the earlier ones changed. */
export function EditManyDialog({ items, onDone }: { items: WorkItem[]; onDone(): void }) {
  const was = { priority: AS_IT_IS, due: "", owner: "" };
  const [cleared, setCleared] = useState<Name[]>([]);
  return (
    <FormDialog
      title={`Change ${count(items.length, "card")}`}
      draft={null}
      fields={[usePlanningFields(was, capitalised(AS_IT_IS))]}
      verb="Save changes"
      write={async (values) => {
        const edit = { ...changed(values, was), ...Object.fromEntries(cleared.map((name) => [name, ""])) };
        for (const { key } of items) {
          await commands.editItem(key, edit).catch((thrown) => {
            if (asFailure(thrown).code !== "already-so") throw thrown;
          });
        }
        showToast({ tone: "ok", title: `${count(items.length, "card")} changed`, details: [] });
        onDone();
      }}
      part={{
        isReady: true,
        form: (
          <div className="row wrap">
            {(["due", "owner"] as const).map((name) => (
              <Checkbox
                key={name}
                name={`clear-${name}`}
                checked={cleared.includes(name)}
                onChange={() => setCleared(toggled(cleared, name))}
              >
                {name === "due" ? "Remove their due dates" : "Remove their owners"}
              </Checkbox>
            ))}
          </div>
        ),
      }}
    />
  );
}

export function CancelDialog({ card }: { card: ItemCard }) {
  const { showSaved } = useWriting();
  const holding = useLeaseWarning(card.lease);
  const signing = useSigning();
  const needsSignOff = useRead("previewItemClose", card.key).data?.needs_sign_off ?? false;
  return (
    <FormDialog
      above={`Cancel ${idBeside(card) ?? "card"}`}
      title={card.title}
      draft={`cancel:${card.key}`}
      fields={[{ name: "reason", label: "Why is this card no longer needed?", rows: 2, isRequired: true }]}
      part={needsSignOff ? signing : undefined}
      verb="Cancel this card"
      isDangerous
      write={async ({ reason }) => {
        if (needsSignOff) await commands.signItemOff(card.key, null, signing.credentials);
        showSaved(
          await commands.cancelItem(card.key, reason, await holding.fence()),
          `${shownId(card)} has been cancelled`,
        );
      }}
    >
      {holding.notice}
      <p className="soft">
        The card's files are kept, and other cards will stop waiting for it. You can reopen the card later.
      </p>
    </FormDialog>
  );
}

export function ReopenDialog({ card }: { card: ItemCard }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above={`Reopen ${idBeside(card) ?? "card"}`}
      title={card.title}
      draft={`reopen:${card.key}`}
      fields={[{ name: "reason", label: "What is left to do?", rows: 2, isRequired: true }]}
      verb="Reopen card"
      write={async ({ reason }) =>
        showSaved(await commands.reopenItem(card.key, reason), `${shownId(card)} is open again`)
      }
    />
  );
}

function usePlanningFields(
  was: Record<"priority" | "due" | "owner", string>,
  whenEmpty?: string,
): FormField<Name>[] {
  const suggestions = useRead("itemFacets").data?.owners.filter(Boolean);
  // Its tool may have given it a priority that Baton does not offer.
  const options = [...new Set([...PRIORITIES, "none", was.priority])].map((value) => ({
    value,
    text: capitalised(value),
  }));
  return [
    { name: "priority", label: "Priority", initial: was.priority, options },
    { name: "due", label: "Due", initial: was.due, isDay: true, example: whenEmpty },
    { name: "owner", label: "Owner", initial: was.owner, example: whenEmpty, suggestions },
  ];
}

function changed(values: Record<Name, string>, was: Partial<Record<Name, string>>): ItemEdit {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== was[name as Name]));
}
