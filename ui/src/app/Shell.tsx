import "./Shell.css";

import { useRead } from "../backend";
import { Button } from "../components/controls";
import { DocumentPage } from "../components/document/DocumentPage";
import { FailureNotice } from "../components/Loaded";
import { useMoves } from "../components/project";
import { type Route, useRoute } from "../components/route";
import { Notice } from "../components/surfaces";
import { Artifacts } from "../features/artifacts/Artifacts";
import { Board } from "../features/board/Board";
import { Overview } from "../features/overview/Overview";
import { Plans } from "../features/plans/Plans";
import { StagePlanPage } from "../features/stage-plans/StagePlanPage";
import { ErrorBoundary } from "./ErrorBoundary";
import { Sidebar } from "./Sidebar";

export function Shell() {
  const route = useRoute();
  return (
    <div className="shell">
      <Sidebar route={route} />
      <main>
        <Banner />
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
  const moves = useMoves();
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
        action={<Button onClick={() => moves.undo(null)}>Take it back</Button>}
      >
        <p>{access.interrupted}</p>
      </Notice>
    </div>
  );
}
