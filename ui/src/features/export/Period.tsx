import { useState } from "react";
import { useRead } from "../../backend";
import { Select } from "../../components/controls";
import { DayField } from "../../components/DayPicker";

const EVERYTHING = "everything";
/** The list of starts begins with this week and the last. */
const WEEKS = 2;
const A_DAY = "day";

export function Period({ since, onChange }: { since: string; onChange(since: string): void }) {
  const starts = useRead("periodStarts").data ?? [];
  const [wantsDay, setWantsDay] = useState(false);
  const isDay = wantsDay || /^\d{4}-\d\d-\d\d$/.test(since);
  const known = starts.map((start) => ({ value: start.since, text: start.text }));
  const options = [
    { value: EVERYTHING, text: "Everything so far" },
    ...known.slice(0, WEEKS),
    { value: A_DAY, text: "Since a date…" },
    ...known.slice(WEEKS),
  ];
  const choose = (value: string) => {
    setWantsDay(value === A_DAY);
    onChange(value === A_DAY || value === EVERYTHING ? "" : value);
  };
  return (
    <div className="field" data-field="period">
      <strong>Period</strong>
      <Select
        label="Period"
        options={options}
        value={isDay ? A_DAY : since || EVERYTHING}
        onChange={choose}
      />
      {isDay && (
        <DayField
          label="Since"
          name="since"
          isRequired
          whenEmpty="Pick a day"
          value={since}
          onChange={onChange}
        />
      )}
    </div>
  );
}
