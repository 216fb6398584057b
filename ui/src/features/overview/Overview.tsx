import "./Overview.css";

import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { type ProjectOverview as Data, read, useRead } from "../../backend";
import { Button, Menu } from "../../components/controls";
import { capitalised, day, deadline, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Page, Panel, ToneIcon } from "../../components/surfaces";
import { useHasWaited } from "../../components/time";
import { ComposeDialog } from "../../entities/agents/ComposeDialog";
import { SetUpAgentsDialog } from "../../entities/agents/SetUpAgentsDialog";
import { linkToFile } from "../../entities/files/links";
import { Findings } from "../../entities/findings/Findings";
import { Blocks } from "../../entities/markdown/Blocks";
import { WithIds } from "../../entities/markdown/WithIds";
import { Context } from "../../entities/memory/Context";
import { SessionLoad } from "../../entities/memory/SessionLoad";
import { useProject } from "../../entities/project/context";
import { onTheBoard, STAGE_PASS, useOffers, usesAny } from "../../entities/project/conventions";
import { withId } from "../../entities/project/items";
import { NoteDialog, QuestionDialog } from "../../entities/questions/dialogs";
import { NewSprintDialog } from "../../entities/sprints/NewSprintDialog";
import { NewStagePlanDialog } from "../../entities/stage-plans/NewStagePlanDialog";
import { Gates, Graph } from "../../entities/steps/Workflow";
import { useWriting } from "../../entities/writing/Writing";
import { NeedsOthers, NeedsYou } from "./NeedsYou";
import { ProgressChart } from "./ProgressChart";
import { AgentNotes, News, OpenSprints, WorkingMemory } from "./panels";
import { MetDialog, Stages } from "./Stages";
import { CardsPanel, Overdue, WorkProgress } from "./Work";

export function Overview() {
  const project = useProject();
  const { name, uses, today } = project;
  const hasPasses = usesAny(STAGE_PASS)(project);
  const hasBoard = onTheBoard(project).length > 0;
  // Beside a board, the other conventions have their own screens.
  const leadsWith = (convention: string) => !hasBoard && usesAny(convention)(project);
  const { task } = useRead("context").data ?? {};
  // A large project's first check takes seconds, and the goal and the progress need not wait for it.
  // A small one shows all at once, so that nothing jumps.
  const whole = useRead("overview");
  const isSlow = useHasWaited(300) && whole.isPending;
  const outline = useQuery({ ...read("outline"), enabled: isSlow, gcTime: 0 });
  return (
    <Loaded query={whole.isPending ? outline : whole}>
      {(data) => {
        const foreign = data.work.filter(({ convention }) => convention.is_foreign);
        const canStart = foreign.length > 0 && <CardsPanel title="Ready to start" cards={data.can_start} />;
        // Without a chart, the narrow column has the room for it.
        const hasChart = hasPasses || data.chart !== null;
        return (
          <Page
            above={
              hasPasses
                ? aboveGoal(data, today)
                : foreign
                    .map(({ convention: { item, title } }) => `${capitalised(item.many)} in ${title}`)
                    .join(" · ")
            }
            title={data.goal.text ?? ((!hasBoard && task) || name)}
            actions={<Actions data={data} />}
          >
            {data.pace && (
              <p className="marked-line" data-pace={data.pace.standing}>
                <ToneIcon tone={data.pace.standing === "behind" ? "warn" : "ok"} />
                <span>
                  <strong>{data.pace.headline}</strong> {data.pace.reason}
                </span>
              </p>
            )}
            <div className="two-panels">
              <div className="stack">
                {(hasBoard || data.needs_you_count > 0 || uses.every((one) => one.name === "messages")) && (
                  <NeedsYou needs={whole.data?.needs_you} total={data.needs_you_count} />
                )}
                {data.needs_others.length > 0 && <NeedsOthers needs={data.needs_others} />}
                {leadsWith("steps") && <Graph />}
                {leadsWith("memory") && <WorkingMemory />}
                {hasBoard && <Overdue />}
                {hasPasses && <Stages />}
                {foreign.length > 0 && (
                  <CardsPanel title="In progress" cards={data.under_way} total={data.counts["in-progress"]} />
                )}
                {hasChart && canStart}
                {!hasBoard && <OpenSprints />}
                {data.warnings.length > 0 && (
                  <Panel title="Warnings" aside={number(data.warning_count)}>
                    <Findings findings={data.warnings.slice(0, 3)} />
                    {data.warning_count > 3 && (
                      <Link className="text-button" to="/findings">
                        See all warnings
                      </Link>
                    )}
                  </Panel>
                )}
              </div>
              <div className="stack">
                <News />
                {foreign.map((work) => (
                  <WorkProgress key={work.convention.name} work={work} />
                ))}
                {hasChart ? <ProgressChart progress={data.progress} chart={data.chart} /> : canStart}
                {hasPasses && <Handoff />}
                {hasBoard && <OpenSprints />}
                {leadsWith("steps") && <Gates />}
                {leadsWith("memory") && (
                  <>
                    <Context />
                    <SessionLoad />
                  </>
                )}
                <AgentNotes />
              </div>
            </div>
          </Page>
        );
      }}
    </Loaded>
  );
}

function Actions({ data: { goal, work } }: { data: Data }) {
  const navigate = useNavigate();
  const { openDialog } = useWriting();
  const offers = useOffers();
  // Only a plan's goal can be marked as met.
  const words = goal.plan && goal.text;
  const stages = work.find(({ convention }) => convention.name === STAGE_PASS)?.groups ?? [];
  const markGoal = () =>
    openDialog(<MetDialog target="goal" title="The goal" words={words ?? ""} met={goal.met} />);
  const newStagePlan = () => openDialog(<NewStagePlanDialog />);
  const items = [
    offers(STAGE_PASS) && { needs: "newStagePlan" as const, text: "New stage-plan…", run: newStagePlan },
    offers("sprints") && {
      needs: "newSprint" as const,
      text: "New sprint…",
      run: () => openDialog(<NewSprintDialog />),
    },
    offers("messages") && { text: "Write to an agent…", run: () => openDialog(<ComposeDialog />) },
    { text: "Ask a question…", run: () => openDialog(<QuestionDialog />) },
    { text: "Leave a note for the next agent…", run: () => openDialog(<NoteDialog />) },
    { needs: "setUpFor" as const, text: "Set up agents…", run: () => openDialog(<SetUpAgentsDialog />) },
    words && {
      needs: "markMet" as const,
      text: goal.met ? "Mark the goal as not reached…" : "Mark the goal as reached…",
      run: markGoal,
    },
  ].flatMap((item) => item || []);
  const isWithinReach = words && !goal.met && stages.every((stage) => stage.is_complete || !stage.key);
  return (
    <>
      {isWithinReach && (
        <Button needs="markMet" look="main" onClick={markGoal}>
          Mark the goal as reached…
        </Button>
      )}
      {words && stages.every((stage) => stage.items.total === 0) && (
        <Button needs="newStagePlan" look="main" onClick={newStagePlan}>
          Write the first stage-plan
        </Button>
      )}
      <Button data-action="export" onClick={() => navigate({ to: "/export" })}>
        Export
      </Button>
      <Menu label="Actions" items={items} />
    </>
  );
}

function aboveGoal(
  { goal: { text, met, plan, deadline: due }, days_left: left }: Data,
  today: string,
): string {
  if (met) return `✓ Goal marked as reached by ${met.by}`;
  if (text === null) return plan ? `${plan} does not state a goal` : "There is no plan yet";
  return ["Goal", deadline(due, left, today)].filter(Boolean).join(" · ");
}

function Handoff() {
  const { today } = useProject();
  const handoff = useRead("lastHandoff").data;
  if (!handoff) return null;
  const { card, blocks, notes, next } = handoff;
  return (
    <Panel title="Last handoff" aside={card.closed_at && day(card.closed_at, today)}>
      <div className="stack tight">
        <Link className="plain-link" {...linkToFile(card.path)}>
          {withId(card.id, card.title)}
        </Link>
        <div className="prose soft">
          <Blocks blocks={blocks} />
          {notes && (
            <p>
              <WithIds>{notes}</WithIds>
            </p>
          )}
          {blocks.length === 0 && !notes && <p>No note was left.</p>}
        </div>
        {next && (
          <small>
            Next: <WithIds>{withId(next.id, next.title)}</WithIds>
          </small>
        )}
      </div>
    </Panel>
  );
}
