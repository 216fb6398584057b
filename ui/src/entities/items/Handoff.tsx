import "./items.css";

import { type ItemKey, useRead } from "../../backend";
import { Blocks } from "../markdown/Blocks";

/** The agent's own account, which nobody has checked. */
export function Handoff({ item }: { item: ItemKey }) {
  const blocks = useRead("itemHandoff", item).data ?? [];
  return (
    blocks.length > 0 && (
      <div data-handoff>
        <h3>The agent says</h3>
        <div className="prose handoff">
          <Blocks blocks={blocks} />
        </div>
      </div>
    )
  );
}
