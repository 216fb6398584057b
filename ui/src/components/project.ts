import { createContext, useContext } from "react";
import type { BoardFilter, Summary } from "../backend";

export const ProjectContext = createContext<Summary | null>(null);

export function useProject(): Summary {
  const summary = useContext(ProjectContext);
  if (!summary) throw new Error("No project is open.");
  return summary;
}

export const EVERYTHING: BoardFilter = { stage: null, scope: null, text: "" };
