import { useState } from "react";
import type { Stretch } from "../../backend";
import { Segmented } from "../../components/controls";
import { Dialog } from "../../components/Dialog";

const CHOICES = [
  { value: "both", text: "Keep both" },
  { value: "mine", text: "Keep mine" },
  { value: "theirs", text: "Keep theirs" },
] as const;

type Kept = (typeof CHOICES)[number]["value"];

/** Nothing is dropped unless the person says so. */
export function ClashDialog({
  stretches,
  onSettle,
  onCancel,
}: {
  stretches: Stretch[];
  onSettle(text: string): void;
  onCancel(): void;
}) {
  const [kept, setKept] = useState<Partial<Record<number, Kept>>>({});
  const chosen = ({ text, theirs }: Stretch, at: number) => {
    if (theirs === null || kept[at] === "mine") return text;
    return kept[at] === "theirs" ? theirs : text.replace(/[^\n]$/, "$&\n") + theirs;
  };
  return (
    <Dialog
      title="Choose what to keep"
      confirm={{ text: "Continue editing", run: () => onSettle(stretches.map(chosen).join("")) }}
      onCancel={onCancel}
    >
      <p>
        Somebody else changed these lines while you were editing them. All other changes have been combined.
      </p>
      {stretches.map(
        ({ text, theirs }, at) =>
          theirs !== null && (
            <div key={at} className="stack tight start" data-clash>
              <div className="clash">
                <strong>Your version</strong>
                <strong>Their version</strong>
                <p>{text || "(You removed these lines.)"}</p>
                <p>{theirs || "(They removed these lines.)"}</p>
              </div>
              <Segmented
                label="What to keep"
                options={[...CHOICES]}
                value={kept[at] ?? "both"}
                onChange={(choice) => setKept({ ...kept, [at]: choice })}
              />
            </div>
          ),
      )}
    </Dialog>
  );
}
