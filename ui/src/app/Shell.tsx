import "./Shell.css";

import { commands, useRead } from "../backend";
import { Button } from "../components/controls";
import { DocumentPage } from "../components/document/DocumentPage";
import { FailureNotice } from "../components/Loaded";
import { type Route, useRoute } from "../components/route";
import { Notice } from "../components/surfaces";
import { FormDialog } from "../components/writing/FormDialog";
import { useWriting } from "../components/writing/Writing";
import { Approvals } from "../features/approvals/Approvals";
import { Artifacts } from "../features/artifacts/Artifacts";
import { Board } from "../features/board/Board";
import { Export } from "../features/export/Export";
import { Inbox } from "../features/inbox/Inbox";
import { Memory } from "../features/memory/Memory";
import { Overview } from "../features/overview/Overview";
import { PlanDraft } from "../features/plans/PlanDraft";
import { Plans } from "../features/plans/Plans";
import { FindingsPage } from "../features/rules/FindingsPage";
import { Settings } from "../features/settings/Settings";
import { SprintPage } from "../features/sprints/SprintPage";
import { Sprints } from "../features/sprints/Sprints";
import { StagePlanPage } from "../features/stage-plans/StagePlanPage";
import { Sync } from "../features/sync/Sync";
import { Timeline } from "../features/timeline/Timeline";
import { ErrorBoundary } from "./ErrorBoundary";
import { ReadingProgress } from "./ReadingProgress";
import { Sidebar } from "./Sidebar";

export function Shell() {
  const route = useRoute();
  return (
    <div className="shell">
      <Sidebar route={route} />
      <main>
        <Banner />
        <ReadingProgress />
        <ErrorBoundary key={route.screen}>
          <Screen route={route} />
        </ErrorBoundary>
      </main>
    </div>
  );
}

function Screen({ route }: { route: Route }) {
  switch (route.screen) {
    case "overview":
      return <Overview />;
    case "board":
      return <Board />;
    case "plans":
      return <Plans route={route} />;
    case "plan-draft":
      return <PlanDraft />;
    case "approvals":
      return <Approvals route={route} />;
    case "inbox":
      return <Inbox item={route.item} />;
    case "memory":
      return <Memory route={route} />;
    case "sprints":
      return <Sprints shelf={route.shelf} />;
    case "sprint":
      return <SprintPage target={route.target} />;
    case "timeline":
      return <Timeline key={route.about} about={route.about} />;
    case "export":
      return <Export key={JSON.stringify(route.subject)} subject={route.subject} />;
    case "sync":
      return <Sync />;
    case "settings":
      return <Settings />;
    case "findings":
      return <FindingsPage />;
    case "artifacts":
      return <Artifacts route={route} />;
    case "stage-plan":
      return <StagePlanPage route={route} />;
    case "file":
      return <DocumentPage path={route.path} focus={route} />;
  }
}

/** Says what is switched off, and how to switch it on. */
function Banner() {
  const { data: access } = useRead("access");
  const { ask, announce, undo } = useWriting();
  if (access?.obstacle?.code === "no-repository") {
    const dialog = (
      <FormDialog
        title="Keep this project's history"
        draft="history"
        fields={[]}
        verb="Turn it on"
        startsRepository
        write={async () => announce(await commands.commitExisting(), "Changes can now be saved")}
      >
        <p>
          Baton makes this folder a git repository, and saves its plans, stage-plans and artifacts as they
          are.
        </p>
      </FormDialog>
    );
    return (
      <div className="banner">
        <Notice
          tone="warn"
          title={access.obstacle.message}
          action={<Button onClick={() => ask(dialog)}>Turn saving on…</Button>}
        >
          <p>If your team already shares this project, open your copy of it instead.</p>
        </Notice>
      </div>
    );
  }
  if (access?.obstacle) {
    return (
      <div className="banner">
        <FailureNotice tone="warn" thrown={access.obstacle} />
      </div>
    );
  }
  if (!access?.interrupted) return null;
  return (
    <div className="banner">
      <Notice
        tone="warn"
        title="A change was cut off before it was saved."
        action={<Button onClick={() => undo(null)}>Take it back</Button>}
      >
        <p>{access.interrupted}</p>
      </Notice>
    </div>
  );
}
