import "./Approvals.css";

import { Outlet } from "@tanstack/react-router";
import { useRead } from "../../backend";
import { number } from "../../components/format";
import { type RouteTab, RouteTabs } from "../../components/routing/RouteTabs";
import { Page } from "../../components/surfaces";
import { PolicyPanel } from "../../entities/approvals/Policy";
import { FirstApproverNotice } from "./FirstApprover";
import { Leases } from "./Leases";
import { People } from "./People";
import { Tasks } from "./Tasks";

export function Approvals() {
  const waiting = useRead("queue").data?.length;
  const tabs: RouteTab[] = [
    { to: "/approvals", text: waiting ? `Waiting · ${number(waiting)}` : "Waiting" },
    { to: "/approvals/history", text: "History" },
    { to: "/approvals/audit", text: "Audit trail" },
    { to: "/approvals/work", text: "Who is working on what" },
    { to: "/approvals/people", text: "People and policy" },
  ];
  return (
    <Page title="Approvals" actions={<RouteTabs tabs={tabs} />}>
      <FirstApproverNotice />
      <Outlet />
    </Page>
  );
}

export function TasksAndLeases() {
  return (
    <div className="two-panels">
      <Tasks />
      <Leases />
    </div>
  );
}

export function PeopleAndPolicy() {
  return (
    <div className="two-panels">
      <People />
      <PolicyPanel />
    </div>
  );
}
