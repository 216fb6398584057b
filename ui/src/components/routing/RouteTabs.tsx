import { type LinkProps, useMatchRoute, useNavigate } from "@tanstack/react-router";
import { Segmented } from "../controls";

export interface RouteTab {
  to: NonNullable<LinkProps["to"]>;
  text: string;
}

/** Switches between a screen's child routes. */
export function RouteTabs({ tabs }: { tabs: RouteTab[] }) {
  const navigate = useNavigate();
  const matchRoute = useMatchRoute();
  return (
    <Segmented
      label="Show"
      options={tabs.map(({ to, text }) => ({ value: to, text }))}
      value={tabs.find(({ to }) => matchRoute({ to }))?.to ?? null}
      onChange={(to) => navigate({ to })}
    />
  );
}
