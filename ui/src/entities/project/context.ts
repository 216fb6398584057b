import { createContext, useContext } from "react";
import type { ProjectSummary } from "../../backend";

/** Without the time, which differs in each answer and would have every screen drawn again. */
export type OpenProject = Omit<ProjectSummary, "now">;

export const ProjectContext = createContext<OpenProject | null>(null);

export function useProject(): OpenProject {
  const summary = useContext(ProjectContext);
  if (!summary) throw new Error("No project is open.");
  return summary;
}
