import { createContext, useContext } from "react";
import type { ProjectSummary } from "../../backend";

export const ProjectContext = createContext<ProjectSummary | null>(null);

export function useProject(): ProjectSummary {
  const summary = useContext(ProjectContext);
  if (!summary) throw new Error("No project is open.");
  return summary;
}
