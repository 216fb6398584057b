import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Card, type Column, commands, read, useRead } from "../backend";
import { routeToRequest } from "../components/approvals/requests";
import { CurrentTaskDialog } from "../components/memory/CurrentTask";
import { useMoves } from "../components/moves";
import { EVERYTHING } from "../components/project";
import { navigate } from "../components/route";
import { showFailure } from "../components/Toast";
import { ComposeDialog, NewSprintDialog } from "../components/writing/agents";
import { AnswerDialog, NewStagePlanDialog, NoteDialog, QuestionDialog } from "../components/writing/dialogs";
import { SetUpAgentsDialog } from "../components/writing/SetUpAgentsDialog";
import { useWriting } from "../components/writing/Writing";
import { NewTaskDialog } from "../features/approvals/Tasks";
import { AddDecisionDialog, RetireDialog } from "../features/memory/Decisions";
import { AddNoteDialog } from "../features/memory/Notes";
import { type Command, Palette } from "../features/search/Palette";
import { useSprintSteps } from "../features/sprints/steps";
import { useSync } from "../features/sync/syncing";
import { leaveProject } from "../features/welcome/opening";
import { SCREENS } from "./screens";

/** The palette, with all that can be done right now. */
export function Commands() {
  const { ask, dismiss, undo } = useWriting();
  const { sync } = useSync();
  const moves = useMoves();
  const [typed, setTyped] = useState("");
  const planned = useCards("up-next", typed);
  const running = useCards("in-progress", typed);
  const ready = useCards("review", typed);
  const questions =
    useRead("blockers").data?.filter((blocker) => blocker.is_open && !blocker.is_for_agents) ?? [];
  const requests = useRead("queue").data ?? [];
  const decisions = useRead("decisions").data?.decisions.filter(({ expired }) => !expired) ?? [];
  const sprints = useRead("sprints", "open", { offset: 0, limit: 100 }).data?.[0] ?? [];
  const stepsOf = useSprintSteps();
  const each = (cards: Card[], verb: string, run: (card: Card) => void) =>
    cards.map((card) => ({ verb, text: `${verb} ${card.id} ${card.title}`, run: () => run(card) }));
  const offered: Command[] = [
    { text: "New stage-plan", run: () => ask(<NewStagePlanDialog />) },
    { text: "Draft the next plan version", run: () => navigate({ screen: "plan-draft" }) },
    { text: "New sprint", run: () => ask(<NewSprintDialog />) },
    { text: "Write to an agent", run: () => ask(<ComposeDialog />) },
    { text: "Ask a question", run: () => ask(<QuestionDialog />) },
    { text: "Leave a note for the next agent", run: () => ask(<NoteDialog />) },
    { text: "Add a decision", run: () => ask(<AddDecisionDialog />) },
    { text: "Add to today's notes", run: () => ask(<AddNoteDialog />) },
    {
      text: "Keep notes in memory, or archive them",
      run: () => navigate({ screen: "memory", tab: "notes" }),
    },
    { text: "Set the current task", run: () => ask(<CurrentTaskDialog />) },
    ...SCREENS.map(({ route, name }) => ({ text: `Go to ${name}`, run: () => navigate(route) })),
    { text: "Go to Settings", run: () => navigate({ screen: "settings" }) },
    { text: "Sync now", run: () => void sync() },
    { text: "Share with a team", run: () => navigate({ screen: "sync" }) },
    { text: "Set up agents", run: () => ask(<SetUpAgentsDialog />) },
    { text: "Give agents a task", run: () => ask(<NewTaskDialog />) },
    { text: "Show the audit trail", run: () => navigate({ screen: "approvals", tab: "audit" }) },
    {
      text: "Show the approvers and the policy",
      run: () => navigate({ screen: "approvals", tab: "people" }),
    },
    ...requests.map((request) => ({
      verb: "Decide",
      text: `Decide: ${request.title}`,
      run: () => navigate(routeToRequest(request)),
    })),
    { verb: "Undo", text: "Undo the last change", run: () => undo(null) },
    { text: "Open a new window", run: () => void commands.newWindow(null).catch(showFailure) },
    { text: "Show the project's folder", run: () => void commands.reveal("").catch(showFailure) },
    { text: "Switch project", run: () => void leaveProject().catch(showFailure) },
    ...questions.map(({ path, title }) => ({
      verb: "Answer",
      text: `Answer: ${title}`,
      run: () => ask(<AnswerDialog path={path} title={title} />),
    })),
    ...each([...ready, ...running], "Close", moves.close),
    ...each(ready, "Send back", moves["send-back"]),
    ...each(planned, "Start", moves.start),
    ...each([...ready, ...running, ...planned], "Supersede", moves.supersede),
    ...decisions.map((decision) => ({
      verb: "Retire",
      text: `Retire: ${decision.title}`,
      run: () => ask(<RetireDialog decision={decision} />),
    })),
    ...sprints
      .filter(({ fault }) => !fault)
      .flatMap((row) =>
        stepsOf(row).map(({ text, run }) => ({ verb: "Sprint", text: `Sprint ${row.id}: ${text}`, run })),
      ),
  ];
  return <Palette typed={typed} onType={setTyped} commands={offered} onEnd={dismiss} />;
}

/** The first cards that fit the words after the verb. */
function useCards(column: Column, typed: string): Card[] {
  const text = typed.replace(/^\s*\S*(\s+b(a(ck?)?)?\b)?\s*/i, "");
  const query = read("cards", { ...EVERYTHING, text }, column, { offset: 0, limit: 10 });
  return useQuery({ ...query, placeholderData: keepPreviousData }).data ?? [];
}
