import { client, commands, type ItemDetails, may, read } from "../../backend";
import type { Ticking } from "../../entities/markdown/context";
import { useTickQueue } from "../../entities/markdown/ticks";
import { useConvention } from "../../entities/project/conventions";
import { useWriting } from "../../entities/writing/Writing";

/** Ticks the boxes in one of an item's documents, or without a `path` in its own text. */
export function useTicking(target: string, item: ItemDetails, path?: string): Ticking | undefined {
  const { showSaved } = useWriting();
  const { has_ticks } = useConvention(item);
  const queue = useTickQueue(async (line, is_ticked) => {
    const seen = (await client.fetchQuery(read("item", target))).version;
    const saved = await commands.tickItem(item.key, { path: path ?? null, line, is_ticked, seen });
    if (saved.remarks.length > 0)
      showSaved(saved, is_ticked ? "The box is ticked" : "The box is no longer ticked");
  });
  const isOwn = !path || item.documents.some((document) => document.path === path);
  return item.fault || !isOwn || !has_ticks || !may("tickItem") ? undefined : { fixed: [], ...queue };
}
