import "./Overview.css";

import { useQuery } from "@tanstack/react-query";
import { type Convention, type Overview as Data, type LastHandoff, read, useRead } from "../../backend";
import { Button, Menu } from "../../components/controls";
import { Findings } from "../../components/Findings";
import { count, day, number } from "../../components/format";
import { Link, WithIds } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { Blocks } from "../../components/markdown/Blocks";
import { Context } from "../../components/memory/Context";
import { SessionLoad } from "../../components/memory/SessionLoad";
import { useProject } from "../../components/project";
import { navigate, routeTo } from "../../components/route";
import { Gates, Graph } from "../../components/steps/Workflow";
import { Page, Panel } from "../../components/surfaces";
import { useHasWaited } from "../../components/time";
import { ComposeDialog, NewSprintDialog } from "../../components/writing/agents";
import { NewStagePlanDialog, NoteDialog, QuestionDialog } from "../../components/writing/dialogs";
import { SetUpAgentsDialog } from "../../components/writing/SetUpAgentsDialog";
import { useWriting } from "../../components/writing/Writing";
import { NeedsOthers, NeedsYou } from "./NeedsYou";
import { ProgressChart } from "./ProgressChart";
import { AgentNotes, News, OpenSprints, WorkingMemory } from "./panels";
import { MetDialog, Stages } from "./Stages";

export function Overview() {
  const { name, uses, today } = useProject();
  const hasPasses = uses.includes("stage-pass");
  // Beside stage-plans, the other conventions have their own screens.
  const leadsWith = (convention: Convention) => !hasPasses && uses.includes(convention);
  const { task } = useRead("context").data ?? {};
  // A large project's first check takes seconds, and the goal and the progress need not wait for it.
  // A small one shows all at once, so that nothing jumps.
  const whole = useRead("overview");
  const isSlow = useHasWaited(300) && whole.isPending;
  const outline = useQuery({ ...read("outline"), enabled: isSlow, gcTime: 0 });
  return (
    <Loaded query={whole.isPending ? outline : whole}>
      {(data) => (
        <Page
          above={hasPasses && aboveGoal(data, today)}
          title={data.goal ?? ((!hasPasses && task) || name)}
          actions={<Actions data={data} />}
        >
          <div className="two-panels">
            <div className="stack">
              {(hasPasses || data.needs_you_count > 0 || uses.every((one) => one === "messages")) && (
                <NeedsYou needs={whole.data?.needs_you} total={data.needs_you_count} />
              )}
              {data.needs_others.length > 0 && <NeedsOthers needs={data.needs_others} />}
              {leadsWith("steps") && <Graph />}
              {leadsWith("memory") && <WorkingMemory />}
              {hasPasses && data.stages.length > 0 && <Stages stages={data.stages} />}
              {!hasPasses && <OpenSprints />}
              {data.warnings.length > 0 && (
                <Panel title="Worth a look" aside={number(data.warning_count)}>
                  <Findings findings={data.warnings.slice(0, 3)} />
                  {data.warning_count > 3 && (
                    <Link className="text-button" to={{ screen: "findings" }}>
                      See them all
                    </Link>
                  )}
                </Panel>
              )}
            </div>
            <div className="stack">
              <News />
              {hasPasses && <ProgressChart progress={data.progress} chart={data.chart} />}
              {data.last_handoff && <Handoff handoff={data.last_handoff} />}
              {hasPasses && <OpenSprints />}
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
      )}
    </Loaded>
  );
}

function Actions({ data: { goal, goal_met, stages } }: { data: Data }) {
  const { ask } = useWriting();
  const markGoal = () => ask(<MetDialog target="goal" title="The goal" words={goal ?? ""} met={goal_met} />);
  const items = [
    { text: "New stage-plan…", run: () => ask(<NewStagePlanDialog />) },
    { text: "New sprint…", run: () => ask(<NewSprintDialog />) },
    { text: "Write to an agent…", run: () => ask(<ComposeDialog />) },
    { text: "Ask a question…", run: () => ask(<QuestionDialog />) },
    { text: "Leave a note for the next agent…", run: () => ask(<NoteDialog />) },
    { text: "Set up agents…", run: () => ask(<SetUpAgentsDialog />) },
    ...(goal
      ? [{ text: goal_met ? "The goal is not met after all…" : "Mark the goal as met…", run: markGoal }]
      : []),
  ];
  const isWithinReach = goal && !goal_met && stages.every((stage) => stage.met || !stage.id);
  return (
    <>
      {isWithinReach && (
        <Button look="main" onClick={markGoal}>
          Mark the goal as met…
        </Button>
      )}
      {goal !== null && stages.every((stage) => stage.passes === 0) && (
        <Button look="main" onClick={items[0]?.run}>
          Write the first stage-plan
        </Button>
      )}
      <Button data-action="export" onClick={() => navigate({ screen: "export" })}>
        Export
      </Button>
      <Menu label="Actions" items={items} />
    </>
  );
}

function aboveGoal({ goal, goal_met, plan, deadline, days_left: left }: Data, today: string): string {
  if (goal_met) return `✓ Goal met, says ${goal_met.by}`;
  if (goal === null) return plan ? `${plan} states no goal` : "There is no plan yet";
  if (deadline === null || left === null) return "Goal";
  if (left === 0) return "Goal · due today";
  const distance = left > 0 ? `${count(left, "day")} left` : `${count(-left, "day")} late`;
  return `Goal · due ${day(deadline, today)} · ${distance}`;
}

function Handoff({ handoff: { card, blocks, notes, next } }: { handoff: LastHandoff }) {
  const { today } = useProject();
  return (
    <Panel title="Last handoff" aside={card.closed_at && day(card.closed_at, today)}>
      <div className="stack tight">
        <Link className="plain-link" to={routeTo(card.path)}>
          {card.id} {card.title}
        </Link>
        <div className="prose soft">
          <Blocks blocks={blocks} />
          {notes && (
            <p>
              <WithIds>{notes}</WithIds>
            </p>
          )}
          {blocks.length === 0 && !notes && <p>It left no note.</p>}
        </div>
        {next && (
          <small>
            Next: <WithIds>{next.id}</WithIds> {next.title}
          </small>
        )}
      </div>
    </Panel>
  );
}
