import "./DayPicker.css";

import { CalendarDays, ChevronLeft, ChevronRight } from "lucide-react";
import * as Aria from "react-aria-components";

/** A button that opens a calendar. The day is given as 2026-06-30, which can be read in only one way. */
export function DayPicker({ onPick }: { onPick(day: string): void }) {
  return (
    <Aria.DialogTrigger>
      <Aria.Button className="icon-button" aria-label="Pick a day" data-action="pick-day">
        <CalendarDays size={16} />
      </Aria.Button>
      <Aria.Popover className="popover" placement="bottom end">
        <Aria.Dialog aria-label="Pick a day">
          {({ close }) => (
            <Aria.Calendar
              className="calendar"
              autoFocus
              onChange={(day) => {
                onPick(day.toString());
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
                {(day) => <Aria.CalendarCell date={day} className="calendar-day" />}
              </Aria.CalendarGrid>
            </Aria.Calendar>
          )}
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  );
}
