import { useRead } from "../../backend";
import { type RouteTab, RouteTabs } from "../../components/routing/RouteTabs";
import { useProject } from "../../entities/project/context";

const FROZEN: RouteTab = { to: "/plans", text: "Agreed plans" };
const SPECS: RouteTab[] = [
  { to: "/plans/specs", text: "Specs" },
  { to: "/plans/changes", text: "What changed" },
];

/** A project that has only frozen plans needs none. */
export function PlansTabs() {
  const hasFrozen = Boolean(useRead("plans").data?.length);
  if (!useProject().has_specs) return null;
  return <RouteTabs tabs={hasFrozen ? [FROZEN, ...SPECS] : SPECS} />;
}
