import { useState } from "react";
import { useRead } from "../../backend";
import { Select, TextField } from "../../components/controls";

const EVERYTHING = "everything";
const TYPED = "typed";

export function Period({ since, onChange }: { since: string; onChange(since: string): void }) {
  const starts = useRead("periodStarts").data ?? [];
  const [wantsToType, setWantsToType] = useState(false);
  const isTyped = wantsToType || (since !== "" && !starts.some((start) => start.since === since));
  const options = [
    { value: EVERYTHING, text: "Everything so far" },
    { value: TYPED, text: "Since a date…" },
    ...starts.map((start) => ({ value: start.since, text: start.text })),
  ];
  const choose = (value: string) => {
    setWantsToType(value === TYPED);
    onChange(value === TYPED || value === EVERYTHING ? "" : value);
  };
  return (
    <div className="field" data-field="period">
      <strong>Period</strong>
      <Select
        label="Period"
        options={options}
        value={isTyped ? TYPED : since || EVERYTHING}
        onChange={choose}
      />
      {isTyped && (
        <TextField
          label="Since"
          name="since"
          example="4 May 2026"
          hasCalendar
          value={since}
          onChange={onChange}
        />
      )}
    </div>
  );
}
