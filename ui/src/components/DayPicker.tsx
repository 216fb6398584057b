import "./DayPicker.css";

import { parseDate } from "@internationalized/date";
import { CalendarDays, ChevronLeft, ChevronRight, X } from "lucide-react";
import { createContext, type ReactNode, useContext } from "react";
import * as Aria from "react-aria-components";
import { day } from "./format";

/** The day on which an empty calendar opens. */
export const TodayContext = createContext("");

/** A day that is picked, never typed. It is given as 2026-06-30, and is empty if none is picked. */
export function DayField({
  label,
  name,
  value,
  whenEmpty = "No date",
  isRequired,
  problem,
  onChange,
}: {
  label: string;
  name: string;
  value: string;
  whenEmpty?: string;
  isRequired?: boolean;
  problem?: string;
  onChange(day: string): void;
}) {
  // A draft that an earlier Baton kept may hold typed words.
  const isDay = /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
  return (
    <div className="field" data-field={name}>
      <strong>{label}</strong>
      <div className="row">
        <DayPicker value={isDay ? value : undefined} onPick={onChange}>
          <Aria.Button className="button select grow" data-action="pick-day">
            <span className="visually-hidden">{label}: </span>
            <span className={value ? "truncate" : "truncate soft"}>
              {isDay ? day(value, "") : value || whenEmpty}
            </span>
            <CalendarDays size={16} />
          </Aria.Button>
        </DayPicker>
        {value && !isRequired && (
          <Aria.Button
            className="icon-button"
            aria-label={`${label}: remove the date`}
            onPress={() => onChange("")}
          >
            <X size={16} />
          </Aria.Button>
        )}
      </div>
      {problem && (
        <small className="toned" data-tone="bad" role="alert" data-problem={name}>
          {problem}
        </small>
      )}
    </div>
  );
}

/** Opens a calendar. `children` is the button that does so, if it is not just an icon. */
export function DayPicker({
  value,
  onPick,
  children,
}: {
  value?: string;
  onPick(day: string): void;
  children?: ReactNode;
}) {
  const today = useContext(TodayContext);
  const shown = value || today;
  return (
    <Aria.DialogTrigger>
      {children ?? (
        <Aria.Button className="icon-button" aria-label="Pick a day" data-action="pick-day">
          <CalendarDays size={16} />
        </Aria.Button>
      )}
      <Aria.Popover className="popover" placement="bottom end">
        <Aria.Dialog aria-label="Pick a day">
          {({ close }) => (
            <Aria.Calendar
              className="calendar"
              autoFocus
              firstDayOfWeek="mon"
              value={value ? parseDate(value) : null}
              defaultFocusedValue={shown ? parseDate(shown) : undefined}
              onChange={(picked) => {
                onPick(picked.toString());
                close();
              }}
            >
              <div className="row">
                <Aria.Button slot="previous" className="icon-button">
                  <ChevronLeft size={16} />
                </Aria.Button>
                <Aria.Heading className="grow" />
                <Aria.Button slot="next" className="icon-button">
                  <ChevronRight size={16} />
                </Aria.Button>
              </div>
              <Aria.CalendarGrid>
                {(date) => <Aria.CalendarCell date={date} className="calendar-day" />}
              </Aria.CalendarGrid>
            </Aria.Calendar>
          )}
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  );
}
