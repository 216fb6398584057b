import type { ReactNode } from "react";
import { Select, TextField } from "../controls";
import { Dialog } from "../Dialog";
import { useSaving } from "./consent";
import { useDraft } from "./draft";
import { useWriting } from "./Writing";

export interface FormField<Name extends string> {
  name: Name;
  label: string;
  isRequired?: boolean;
  rows?: number;
  example?: string;
  initial?: string;
  isNumber?: boolean;
  suggestions?: string[];
  /** Makes it a choice. */
  options?: { value: string; text: string }[];
}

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
  part,
  verb,
  isDangerous,
  startsRepository,
  isPersonal,
  write,
  children,
}: Props<Name>) {
  const [stored, store] = useDraft(draft);
  const all = fields.flat() as FormField<Name>[];
  const typed = JSON.parse(stored || "{}") as Partial<Record<Name, string>>;
  const values = Object.fromEntries(
    all.map(({ name, initial }) => [name, typed[name] ?? initial ?? ""]),
  ) as Record<Name, string>;
  const { questions, state, confirm } = useSaving(
    () => write(values).then(() => store("")),
    useWriting().dismiss,
    { startsRepository, isPersonal },
  );

  const input = ({ name, label, isRequired, options, initial: _, ...looks }: FormField<Name>) => {
    const field = {
      value: values[name],
      onChange: (value: string) => store(JSON.stringify({ ...typed, [name]: value })),
    };
    return options ? (
      <div className="field" key={name} data-field={name}>
        <strong>{label}</strong>
        <Select label={label} options={options} {...field} />
      </div>
    ) : (
      <TextField
        key={name}
        label={isRequired ? label : `${label} (optional)`}
        name={name}
        {...looks}
        autoFocus={name === all[0]?.name}
        {...field}
      />
    );
  };
  const isDisabled =
    part?.isReady === false || all.some(({ name, isRequired }) => isRequired && !values[name].trim());
  return (
    <Dialog above={above} title={title} confirm={confirm(verb, { isDisabled, isDangerous })} {...state}>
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
