import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isInBrowser, may, type ProjectSummary, read, useConnection, useMenu } from "../backend";
import { TodayContext } from "../components/DayPicker";
import { TermsContext } from "../components/Explained";
import { Toasts } from "../components/Toast";
import { type OpenProject, ProjectContext } from "../entities/project/context";
import { SharingDialogs } from "../entities/sharing/dialogs";
import { OpenDialog, WritingProvider } from "../entities/writing/Writing";
import { ForClient } from "../features/export/ForClient";
import { TERMS } from "../features/help/terms";
import { LostConnection, SignedOut } from "../features/joining/Connection";
import { PreferencesDialog } from "../features/settings/Preferences";
import { useTheme } from "../features/settings/theme";
import { SignIn } from "../features/sync/SignIn";
import { NoState, Welcome } from "../features/welcome/Welcome";
import { useOpening } from "./desktop";
import { MovesProvider } from "./MovesProvider";
import { FirstReading } from "./ReadingProgress";
import { Shell } from "./Shell";

export function App() {
  useTheme();
  useOpening();
  if (useConnection() === "signed-out") return <SignedOut />;
  return (
    <TermsContext value={TERMS}>
      {" "}
      {may("summary") ? <Content /> : <ForClient />}
      <LostConnection />
      <SettingsWithoutProject />
      <SharingDialogs />
      <SignIn />
      <Toasts />
    </TermsContext>
  );
}

function Content() {
  const { data: summary, error, isPending } = useOpenProject();
  if (isPending) return <FirstReading />;
  if (!summary || (isInBrowser && !summary.has_state)) return <Welcome failure={error} />;
  return (
    <ProjectContext key={summary.root} value={summary}>
      <TodayContext value={summary.today}>
        <WritingProvider>
          <MovesProvider>
            {summary.has_state ? <Shell /> : <NoState folder={summary.root} />}
            <OpenDialog />
          </MovesProvider>
        </WritingProvider>
      </TodayContext>
    </ProjectContext>
  );
}

function useOpenProject() {
  return useQuery({ ...read("summary"), select: withoutTime, enabled: may("summary") });
}

function withoutTime(summary: ProjectSummary | null): OpenProject | null {
  if (!summary) return null;
  const { now: _, ...project } = summary;
  return project;
}

function SettingsWithoutProject() {
  const [isOpen, setOpen] = useState(false);
  const hasProject = useOpenProject().data?.has_state;
  useMenu({ settings: () => setOpen(!hasProject) });
  return isOpen && <PreferencesDialog onEnd={() => setOpen(false)} />;
}
