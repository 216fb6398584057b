import "./Memory.css";

import { Outlet } from "@tanstack/react-router";
import { type RouteTab, RouteTabs } from "../../components/routing/RouteTabs";
import { Page } from "../../components/surfaces";
import { Context } from "../../entities/memory/Context";
import { CurrentTask } from "../../entities/memory/CurrentTask";
import { SessionLoad } from "../../entities/memory/SessionLoad";
import { Improvements } from "./Notes";

const TABS: RouteTab[] = [
  { to: "/memory", text: "Now" },
  { to: "/memory/decisions", text: "Decisions" },
  { to: "/memory/notes", text: "Memory and notes" },
];

export function Memory() {
  return (
    <Page title="Memory" actions={<RouteTabs tabs={TABS} />}>
      <Outlet />
    </Page>
  );
}

export function Now() {
  return (
    <div className="two-panels">
      <div className="stack">
        <CurrentTask />
        <Context />
      </div>
      <div className="stack">
        <SessionLoad />
        <Improvements />
      </div>
    </div>
  );
}
