import { createRoute } from "@tanstack/react-router";
import { LayoutDashboard } from "lucide-react";
import { useRead } from "../../backend";
import { AnswerDialog, NoteDialog, QuestionDialog } from "../../entities/questions/dialogs";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { useWriting } from "../../entities/writing/Writing";
import { Overview } from "./Overview";

export const route = createRoute({ getParentRoute: () => rootRoute, path: "/", component: Overview });

export const screen: Screen = {
  entry: {
    id: "overview",
    isOnPhoneBar: true,
    name: "Overview",
    icon: LayoutDashboard,
    tour: "This is where the project stands: the goal, whether the work is on schedule, and everything that is waiting for you.",
    useBadge: () => useRead("overview").data?.needs_you_count,
  },
  useCommands() {
    const { openDialog } = useWriting();
    const questions =
      useRead("blockers").data?.filter((blocker) => blocker.is_open && !blocker.is_for_agents) ?? [];
    return [
      { text: "Ask a question", isSuggested: true, run: () => openDialog(<QuestionDialog />) },
      { text: "Leave a note for the next agent", isSuggested: true, run: () => openDialog(<NoteDialog />) },
      ...questions.map(({ path, title }) => ({
        verb: "Answer",
        text: `Answer: ${title}`,
        run: () => openDialog(<AnswerDialog path={path} title={title} />),
      })),
    ];
  },
};
