import { linkOptions } from "@tanstack/react-router";

export function linkToProposal(id: string) {
  return linkOptions({ to: "/approvals/history", search: { item: id } });
}

export function linkToTrail(key: string) {
  return linkOptions({ to: "/approvals/audit", search: { item: key } });
}
