import { createRoute, linkOptions, useNavigate } from "@tanstack/react-router";
import { Brain } from "lucide-react";
import { client, read, useRead } from "../../backend";
import { text } from "../../components/routing/url";
import { CurrentTaskDialog } from "../../entities/memory/CurrentTask";
import { usesAny } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { useWriting } from "../../entities/writing/Writing";
import { AddDecisionDialog, Decisions, RetireDialog } from "./Decisions";
import { Memory, Now } from "./Memory";
import { AddNoteDialog, Notes } from "./Notes";

const memory = createRoute({ getParentRoute: () => rootRoute, path: "memory", component: Memory });
const getParentRoute = () => memory;

const now = createRoute({ getParentRoute, path: "/", component: Now });
const decisions = createRoute({ getParentRoute, path: "decisions", component: Decisions });

const notes = createRoute({
  getParentRoute,
  path: "notes",
  validateSearch: ({ path }): { path?: string } => ({ path: text(path) }),
  component: () => <Notes {...notes.useSearch()} />,
});

export const route = memory.addChildren([now, decisions, notes]);

export const screen: Screen = {
  entry: { id: "memory", name: "Memory", icon: Brain, isShown: usesAny("memory") },
  useCommands() {
    const { openDialog } = useWriting();
    const navigate = useNavigate();
    const inForce = useRead("decisions").data?.decisions.filter(({ expired }) => !expired) ?? [];
    return [
      {
        needs: "addDecision" as const,
        text: "Add a decision",
        isSuggested: true,
        run: () => openDialog(<AddDecisionDialog />),
      },
      {
        needs: "addNote" as const,
        text: "Add to today's notes",
        isSuggested: true,
        run: () => openDialog(<AddNoteDialog />),
      },
      {
        text: "Keep notes in memory, or archive them",
        isSuggested: true,
        run: () => navigate({ to: "/memory/notes" }),
      },
      {
        needs: "setCurrentTask" as const,
        text: "Set the current task",
        isSuggested: true,
        run: () => openDialog(<CurrentTaskDialog />),
      },
      ...inForce.map((decision) => ({
        verb: "Retire",
        needs: "retireDecision" as const,
        text: `Retire: ${decision.title}`,
        run: () => openDialog(<RetireDialog decision={decision} />),
      })),
    ];
  },
  async linkForFile({ role, path }, line) {
    if (role === "current-task") return linkOptions({ to: "/memory" });
    // Memory's own tabs cannot scroll to a line.
    if (role !== "memory" || line !== undefined) return undefined;
    const [log, context] = await Promise.all([
      client.fetchQuery(read("decisions")),
      client.fetchQuery(read("context")),
    ]);
    if (path === log.path) return linkOptions({ to: "/memory/decisions" });
    if (path === context.path || path === context.constraints_path) return undefined;
    return linkOptions({ to: "/memory/notes", search: { path } });
  },
};
