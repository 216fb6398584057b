import "./controls.css";

import { Check, ChevronDown, type LucideIcon } from "lucide-react";
import { type ComponentProps, type MouseEvent, type ReactNode, useContext, useRef } from "react";
import * as Aria from "react-aria-components";
import { type CommandName, may } from "../backend";
import { DayPicker } from "./DayPicker";
import { Explained, TermsContext, termIn } from "./Explained";

interface ButtonProps extends Omit<ComponentProps<"button">, "onClick"> {
  /** If it returns a promise, the button does nothing more until that has settled. */
  onClick?(event: MouseEvent<HTMLButtonElement>): unknown;
  /** Quick clicks each count, as when turning pages. */
  isRepeatable?: boolean;
  /** It is left out for somebody who may not call this. */
  needs?: CommandName;
}

export interface MenuItem {
  text: string;
  /** It is left out for somebody who may not call this. */
  needs?: CommandName;
  run(): void;
}

/** The second click of a double click would do it again, or hit whatever has taken the button's place. */
function OnceButton({ onClick, isRepeatable, needs, ...rest }: ButtonProps) {
  const isRunning = useRef(false);
  const act = async (event: MouseEvent<HTMLButtonElement>) => {
    if (!isRepeatable && (event.detail > 1 || isRunning.current)) return;
    const button = event.currentTarget;
    isRunning.current = true;
    button.setAttribute("aria-busy", String(!isRepeatable));
    try {
      await onClick?.(event);
    } finally {
      isRunning.current = false;
      button.removeAttribute("aria-busy");
    }
  };
  return may(needs) && <button type="button" onClick={act} {...rest} />;
}

export function Button({ look = "plain", ...rest }: { look?: "plain" | "main" | "danger" } & ButtonProps) {
  return <OnceButton className="button" data-look={look} {...rest} />;
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: { icon: LucideIcon; label: string } & ButtonProps) {
  return (
    <OnceButton className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={16} />
    </OnceButton>
  );
}

interface Choice<Value extends string> {
  label: string;
  options: { value: Value; text: string; detail?: string }[];
  value: Value | null;
  onChange(value: NoInfer<Value>): void;
}

export function Select({
  label,
  options,
  value,
  onChange,
  placeholder = "Choose…",
}: Choice<string> & { placeholder?: string }) {
  return (
    <Aria.Select
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onChange={(key) => onChange(String(key))}
    >
      <Aria.Button className="button select">
        <Aria.SelectValue className="truncate">
          {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
        </Aria.SelectValue>
        <ChevronDown size={14} />
      </Aria.Button>
      <Aria.Popover className="popover" placement="bottom start">
        <Aria.ListBox>
          {options.map((option) => (
            <Aria.ListBoxItem key={option.value} id={option.value} textValue={option.text} className="option">
              <span className="grow">{option.text}</span>
              {option.value === value && <Check size={14} />}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  );
}

export function Segmented<Value extends string>({ label, options, value, onChange }: Choice<Value>) {
  const terms = useContext(TermsContext);
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          title={termIn(option.text, terms)?.term.meaning}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.text}
        </button>
      ))}
    </fieldset>
  );
}

/** For a choice whose options need explaining. */
export function Choices<Value extends string>({ label, options, value, onChange }: Choice<Value>) {
  return (
    <div role="radiogroup" aria-label={label} className="stack tight">
      {options.map((option) => (
        <label key={option.value} className="choice">
          <input
            type="radio"
            name={label}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>
            {option.text}
            {option.detail && <small className="detail">{option.detail}</small>}
          </span>
        </label>
      ))}
    </div>
  );
}

export function Checkbox({ children, ...box }: { children: ReactNode } & ComponentProps<"input">) {
  return (
    <label className="choice">
      <input type="checkbox" {...box} />
      <span>{children}</span>
    </label>
  );
}

export function Menu({
  icon: Icon,
  label,
  items,
  isDisabled,
}: {
  /** Stands in for the label. */
  icon?: LucideIcon;
  label: string;
  items: MenuItem[];
  isDisabled?: boolean;
}) {
  const offered = items.filter(({ needs }) => may(needs));
  if (offered.length === 0) return null;
  return (
    <Aria.MenuTrigger>
      <Aria.Button className={Icon ? "icon-button" : "button"} aria-label={label} isDisabled={isDisabled}>
        {Icon ? (
          <Icon size={16} />
        ) : (
          <>
            {label} <ChevronDown size={14} />
          </>
        )}
      </Aria.Button>
      <Aria.Popover className="popover" placement="bottom end">
        <Aria.Menu>
          {offered.map((item) => (
            <Aria.MenuItem key={item.text} className="option" onAction={item.run}>
              {item.text}
            </Aria.MenuItem>
          ))}
        </Aria.Menu>
      </Aria.Popover>
    </Aria.MenuTrigger>
  );
}

interface TextFieldProps {
  label: string;
  name: string;
  value: string;
  onChange(value: string): void;
  /** More than one makes it a text area. */
  rows?: number;
  example?: string;
  type?: "password";
  isNumber?: boolean;
  /** Offered with a click, while anything else can be typed. */
  suggestions?: string[];
  /** A day can be picked, while anything else can be typed. */
  hasCalendar?: boolean;
  /** Says how the text is understood. */
  remark?: string;
  /** Says why the text will not do. */
  problem?: string;
  autoFocus?: boolean;
}

export function TextField({
  label,
  rows = 1,
  example,
  isNumber,
  suggestions,
  hasCalendar,
  remark,
  problem,
  ...field
}: TextFieldProps) {
  return (
    <Aria.TextField
      className="field"
      {...(isNumber && { inputMode: "decimal" })}
      isInvalid={Boolean(problem)}
      validationBehavior="aria"
      {...field}
    >
      <Aria.Label>
        <Explained>{label}</Explained>
      </Aria.Label>
      {rows > 1 ? (
        <Aria.TextArea rows={rows} placeholder={example} />
      ) : hasCalendar ? (
        <div className="row">
          <Aria.Input placeholder={example} />
          <DayPicker onPick={field.onChange} />
        </div>
      ) : (
        <Aria.Input placeholder={example} />
      )}
      {problem ? (
        <Aria.Text
          slot="errorMessage"
          elementType="small"
          className="toned"
          data-tone="bad"
          role="alert"
          data-problem={field.name}
        >
          {problem}
        </Aria.Text>
      ) : (
        remark && (
          <Aria.Text slot="description" elementType="small" role="status" data-remark={field.name}>
            {remark}
          </Aria.Text>
        )
      )}
      {suggestions && suggestions.length > 0 && (
        <div className="row wrap">
          {suggestions.slice(0, 8).map((text) => (
            <button key={text} type="button" className="text-button" onClick={() => field.onChange(text)}>
              {text}
            </button>
          ))}
        </div>
      )}
    </Aria.TextField>
  );
}

export function FilterField({
  label,
  value,
  onChange,
}: Pick<TextFieldProps, "label" | "value" | "onChange">) {
  return (
    <input
      type="search"
      name="filter"
      className="filter"
      aria-label={label}
      title={label}
      placeholder="Filter"
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
