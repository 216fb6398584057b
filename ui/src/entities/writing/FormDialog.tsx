import { type ReactNode, useState } from "react";
import { asFailure } from "../../backend";
import { Choices, Select, TextField } from "../../components/controls";
import { DayField } from "../../components/DayPicker";
import { Dialog } from "../../components/Dialog";
import { useSaving } from "./consent";
import { useDraftOf } from "./draft";
import { type FormField, inOneLine, requireReadable, useFieldMessages } from "./fields";
import { useWriting } from "./Writing";

/** A piece of a form that keeps its own values, which are no part of the draft. */
export interface FormPart {
  form: ReactNode;
  isReady: boolean;
}

interface Props<Name extends string> {
  above?: string;
  title: string;
  /** Names what has been typed, which is kept until it is saved. With null, it is not kept. */
  draft: string | null;
  /** The fields in an inner list stand side by side. */
  fields: (FormField<Name> | FormField<Name>[])[];
  /** Values that come with this opening of the dialog, and go before the draft. */
  given?: Partial<Record<NoInfer<Name>, string>>;
  part?: FormPart;
  verb: string;
  isDangerous?: boolean;
  /** The write makes the folder a repository, if it is in none. */
  startsRepository?: boolean;
  /** It changes nothing in the project, so nothing has to be settled first. */
  isPersonal?: boolean;
  write(values: Record<Name, string>): Promise<void>;
  children?: ReactNode;
}

export function FormDialog<Name extends string>({
  above,
  title,
  draft,
  fields,
  given,
  part,
  verb,
  isDangerous,
  startsRepository,
  isPersonal,
  write,
  children,
}: Props<Name>) {
  const all = fields.flat() as FormField<Name>[];
  const initial = Object.fromEntries(all.map((field) => [field.name, field.initial ?? ""])) as Record<
    Name,
    string
  >;
  const [drafted, store] = useDraftOf(draft, initial);
  const [overrides, setOverrides] = useState(given);
  const values = { ...drafted, ...overrides };
  const messages = useFieldMessages(all, values);
  const { questions, state, confirm, forgetFailure } = useSaving(
    async () => {
      await requireReadable(all, values);
      await write(values);
      store(null);
    },
    useWriting().closeDialog,
    { startsRepository, isPersonal },
  );
  const atFault = all.find(
    ({ failures }) => state.failure && failures?.includes(asFailure(state.failure).code),
  );

  const input = (field: FormField<Name>) => {
    const { name, label, isRequired, options, rows, example, isNumber, hasCalendar, suggestions } = field;
    const control = {
      value: values[name],
      onChange(value: string) {
        store({ ...overrides, [name]: value } as Partial<Record<Name, string>>);
        setOverrides(undefined);
        if (atFault) forgetFailure();
      },
    };
    const problem = field === atFault ? inOneLine(state.failure) : messages.get(name)?.problem;
    if (field.isDay)
      return <DayField key={name} {...{ label, name, problem }} whenEmpty={example} {...control} />;
    if (options) {
      const Chooser = field.showsAllOptions ? Choices : Select;
      return (
        <div className="field" key={name} data-field={name}>
          <strong>{label}</strong>
          <Chooser label={label} options={options} {...control} />
        </div>
      );
    }
    return (
      <TextField
        key={name}
        label={isRequired ? label : `${label} (optional)`}
        autoFocus={name === all.find((one) => !one.options && !one.isDay)?.name}
        {...{ name, rows, example, isNumber, hasCalendar, suggestions }}
        {...messages.get(name)}
        problem={problem}
        {...control}
      />
    );
  };
  const isDisabled =
    part?.isReady === false ||
    all.some(({ name, isRequired }) => messages.get(name)?.problem || (isRequired && !values[name].trim()));
  return (
    <Dialog
      above={above}
      title={title}
      confirm={confirm(verb, { isDisabled, isDangerous })}
      {...state}
      failure={atFault ? null : state.failure}
    >
      {children}
      {fields.map((row, index) => (
        <div className="row form-row" key={index}>
          {Array.isArray(row) ? row.map(input) : input(row)}
        </div>
      ))}
      {part?.form}
      {questions}
    </Dialog>
  );
}
