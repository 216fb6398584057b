import { createRoute, linkOptions, useNavigate } from "@tanstack/react-router";
import { Stamp } from "lucide-react";
import type { RequestKind } from "../../backend";
import { useRead } from "../../backend";
import type { Search } from "../../components/routing/url";
import { oneOf, text } from "../../components/routing/url";
import { linkToRequest, REQUESTS } from "../../entities/approvals/requests";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { useWriting } from "../../entities/writing/Writing";
import { Approvals, PeopleAndPolicy, TasksAndLeases } from "./Approvals";
import { Audit } from "./Audit";
import { History } from "./History";
import { linkToProposal } from "./links";
import { NewTaskDialog } from "./Tasks";
import { Waiting } from "./Waiting";

const selection = ({ item }: Search): { item?: string } => ({ item: text(item) });

const approvals = createRoute({ getParentRoute: () => rootRoute, path: "approvals", component: Approvals });
const getParentRoute = () => approvals;

const waiting = createRoute({
  getParentRoute,
  path: "/",
  validateSearch: (search): { kind?: RequestKind; item?: string } => ({
    kind: oneOf(Object.keys(REQUESTS) as RequestKind[], search.kind),
    ...selection(search),
  }),
  component: () => <Waiting {...waiting.useSearch()} />,
});

const history = createRoute({
  getParentRoute,
  path: "history",
  validateSearch: selection,
  component: () => <History {...history.useSearch()} />,
});

const audit = createRoute({
  getParentRoute,
  path: "audit",
  validateSearch: selection,
  component: () => <Audit {...audit.useSearch()} />,
});

const work = createRoute({ getParentRoute, path: "work", component: TasksAndLeases });
const people = createRoute({ getParentRoute, path: "people", component: PeopleAndPolicy });

export const route = approvals.addChildren([waiting, history, audit, work, people]);

export const screen: Screen = {
  entry: {
    id: "approvals",
    isOnPhoneBar: true,
    name: "Approvals",
    icon: Stamp,
    tour: "An agent asks here before it does anything risky. You approve the request once, or reject it with a note.",
    useBadge: () => useRead("queue").data?.length,
  },
  useCommands() {
    const { openDialog } = useWriting();
    const navigate = useNavigate();
    const requests = useRead("queue").data ?? [];
    return [
      { needs: "openTask" as const, text: "Give agents a task", run: () => openDialog(<NewTaskDialog />) },
      { text: "Show the audit trail", run: () => navigate({ to: "/approvals/audit" }) },
      { text: "Show the approvers and the policy", run: () => navigate({ to: "/approvals/people" }) },
      ...requests.map((request) => ({
        verb: "Decide",
        text: `Decide: ${request.title}`,
        run: () => navigate(linkToRequest(request)),
      })),
    ];
  },
  linkForFile({ role, path }) {
    const [, kind, id] = (role === "record" && /([^/]+)\/([^/]+)\.json$/.exec(path)) || [];
    if (kind === "task") return linkOptions({ to: "/approvals/work" });
    return kind === "proposal" && id ? linkToProposal(id) : undefined;
  },
};
