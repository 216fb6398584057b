import { linkOptions } from "@tanstack/react-router";
import type { Request, RequestKind } from "../../backend";
import type { Tone } from "../../components/surfaces";

/** How each kind of thing that waits for a decision is named, and what one does about it. */
export const REQUESTS: Record<RequestKind, { name: string; tone: Tone; action: string }> = {
  trust: { name: "Approvers", tone: "bad", action: "Check" },
  action: { name: "Result unknown", tone: "warn", action: "Record result" },
  proposal: { name: "Approval", tone: "info", action: "Decide" },
  step: { name: "Approval", tone: "info", action: "Decide" },
  "sign-off": { name: "Sign-off", tone: "ok", action: "Review" },
  join: { name: "New approver", tone: "plain", action: "Decide" },
};

export function linkToRequest({ kind, id }: Pick<Request, "kind" | "id">) {
  return linkOptions({ to: "/approvals", search: { kind, item: id } });
}

export function whoAndWhy({ by, remark }: Request): string {
  return [by, remark].filter(Boolean).join(" · ");
}
