import type { Change } from "../../backend";
import { capitalised } from "../../components/format";
import { Tag, type Tone } from "../../components/surfaces";

export const CHANGE_TONES: Record<Change, Tone> = {
  added: "ok",
  removed: "bad",
  changed: "warn",
  moved: "info",
  same: "plain",
};

export function ChangeTag({ change }: { change: Change }) {
  return <Tag tone={CHANGE_TONES[change]}>{capitalised(change)}</Tag>;
}
