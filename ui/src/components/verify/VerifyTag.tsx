import type { Verdict, VerifyState } from "../../backend";
import { number } from "../format";
import { Tag, type Tone } from "../surfaces";

export const VERIFY_TONES: Record<VerifyState, Tone> = {
  ok: "ok",
  mismatch: "bad",
  incomplete: "warn",
  unchecked: "plain",
  missing: "plain",
};

/** A verify block's state in two or three words. */
export function VerifyTag({ verdict }: { verdict: Verdict }) {
  return (
    <Tag tone={VERIFY_TONES[verdict.state]} hasIcon title={verdict.headline}>
      {inShort(verdict)}
    </Tag>
  );
}

function inShort({ state, total, gap }: Verdict): string {
  switch (state) {
    case "ok":
      return total === 1 ? "1 adds up" : `${number(total ?? 0)} add up`;
    case "mismatch":
      if (!gap) return "Table differs";
      return gap > 0 ? `${number(gap)} unaccounted` : `${number(-gap)} too many`;
    case "unchecked":
      return "Not checked";
    case "incomplete":
      return "Evidence unfinished";
    case "missing":
      return "No evidence";
  }
}
