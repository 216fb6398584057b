import "./InPlace.css";

import { type ReactNode, useRef, useState } from "react";

interface Props {
  /** What a click does, such as "Change the title". */
  label: string;
  value: string;
  onChange(value: string): void;
  /** How the value looks while it is not being edited. */
  children: ReactNode;
}

/** Words that become a field when they are clicked. Enter or leaving the field keeps the change, and Escape drops it. */
export function InPlace({ label, value, onChange, children }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const returnsFocus = useRef(false);
  const isOver = useRef(false);
  const end = (isKept: boolean) => {
    if (isKept && !isOver.current && typed !== null && typed.trim() !== value) onChange(typed.trim());
    isOver.current = true;
    setTyped(null);
  };
  if (typed === null) {
    return (
      <button
        type="button"
        className="in-place"
        title={label}
        ref={(button) => {
          if (returnsFocus.current) button?.focus();
          if (button) returnsFocus.current = false;
        }}
        onClick={() => {
          isOver.current = false;
          setTyped(value);
        }}
      >
        {children}
      </button>
    );
  }
  return (
    <span className="in-place-field" data-typed={typed}>
      <textarea
        aria-label={label}
        rows={1}
        value={typed}
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus.
        autoFocus
        onFocus={({ target }) => target.setSelectionRange(typed.length, typed.length)}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => end(true)}
        onKeyDown={(event) => {
          if (!["Enter", "Escape"].includes(event.key) || event.nativeEvent.isComposing) return;
          event.preventDefault();
          returnsFocus.current = true;
          end(event.key === "Enter");
        }}
      />
    </span>
  );
}
