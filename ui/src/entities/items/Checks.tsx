import "./items.css";

import type { Check, CheckOutcome, ItemCheck } from "../../backend";
import { type Tone, ToneIcon } from "../../components/surfaces";
import { FindingText, type Surroundings } from "../findings/Findings";

const TONES: Record<CheckOutcome, Tone> = {
  passed: "ok",
  unchecked: "plain",
  warning: "warn",
  failed: "bad",
};

interface Props extends Surroundings {
  checks: (Check | ItemCheck)[];

  onFollow?(): void;
}

/** What a close looks at. */
export function Checks({ checks, ...place }: Props) {
  return (
    <ul className="plain-list checks" aria-label="Checks">
      {checks.map(({ outcome, text, finding }, index) => (
        <li key={index} className="marked-line" data-check={outcome}>
          <ToneIcon tone={TONES[outcome]} />
          {finding ? <FindingText finding={finding} {...place} /> : text}
        </li>
      ))}
    </ul>
  );
}
