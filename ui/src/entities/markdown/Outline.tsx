import "./Outline.css";

import { Fragment } from "react";
import type { Outline } from "../../backend";
import { WithIds } from "./WithIds";

/** Data of no known shape, as a tidy list. */
export function Fields({ fields }: { fields: [string, Outline][] }) {
  if (fields.length === 0) return null;
  return (
    <dl className="outline">
      {fields.map(([label, value], index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd className="keep-lines">
            <Value value={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Value({ value }: { value: Outline }) {
  switch (value.kind) {
    case "text":
      return <WithIds>{value.of}</WithIds>;
    case "fields":
      return <Fields fields={value.of} />;
    case "list":
      return (
        <ul>
          {value.of.map((item, index) => (
            <li key={index}>
              <Value value={item} />
            </li>
          ))}
        </ul>
      );
  }
}
