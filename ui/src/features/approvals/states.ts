import type { ApprovalState, DecisionVerdict, Trail } from "../../backend";
import type { Tone } from "../../components/surfaces";

export const STATES: Record<ApprovalState, [name: string, tone: Tone]> = {
  untrusted: ["Cannot be trusted", "bad"],
  revoked: ["Revoked", "bad"],
  rejected: ["Rejected", "bad"],
  "changes-requested": ["Changes requested", "warn"],
  used: ["Approved and used", "ok"],
  expired: ["Expired", "plain"],
  stale: ["Out of date", "plain"],
  valid: ["Approved", "ok"],
  pending: ["Waiting", "info"],
};

export const DECIDED: Record<DecisionVerdict, string> = {
  grant: "Approved",
  "request-changes": "Asked for changes",
  reject: "Rejected",
  revoke: "Revoked",
};

export function outcomeOf({ outcome, is_running, unresolved }: Trail): [name: string, tone: Tone] {
  if (is_running) return ["Running", "info"];
  if (outcome === null) return ["Denied", "plain"];
  if (outcome === "unknown") return ["Result unknown", "warn"];
  if (outcome === "failed") return ["Failed", "bad"];
  return unresolved.length > 0 ? ["Done, with a problem", "warn"] : ["Done", "ok"];
}

export function whereItRuns(folder: string | null): string {
  return folder === null || folder === "." ? "in the project's top folder" : `in the folder ${folder}`;
}
