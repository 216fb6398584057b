import { useNavigate } from "@tanstack/react-router";
import type { ItemKey } from "../../backend";
import { Segmented } from "../../components/controls";
import { useRunsOf } from "../agents/runs";
import { linkToChanges, linkToItem, linkToRun } from "../files/links";

/** Switches between an item's documents, its code and its agent. */
export function ItemTabs({ item, shown }: { item: ItemKey; shown: "details" | "changes" | "agent" }) {
  const hasRuns = useRunsOf(item).length > 0 || shown === "agent";
  const navigate = useNavigate();
  return (
    <Segmented
      label="Part of this card"
      options={[
        { value: "details", text: "Details" },
        { value: "changes", text: "Changes" },
        ...(hasRuns ? [{ value: "agent" as const, text: "Agent" }] : []),
      ]}
      value={shown}
      onChange={(tab) =>
        tab === "agent"
          ? navigate(linkToRun(item))
          : tab === "changes"
            ? navigate(linkToChanges(item))
            : navigate(linkToItem(item))
      }
    />
  );
}
