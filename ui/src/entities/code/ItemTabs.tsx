import { useNavigate } from "@tanstack/react-router";
import type { ItemKey } from "../../backend";
import { Segmented } from "../../components/controls";
import { linkToChanges, linkToItem } from "../files/links";

/** Switches between an item's documents and its code. */
export function ItemTabs({ item, shown }: { item: ItemKey; shown: "details" | "changes" }) {
  const navigate = useNavigate();
  return (
    <Segmented
      label="Part of this card"
      options={[
        { value: "details", text: "Details" },
        { value: "changes", text: "Changes" },
      ]}
      value={shown}
      onChange={(tab) => (tab === "changes" ? navigate(linkToChanges(item)) : navigate(linkToItem(item)))}
    />
  );
}
