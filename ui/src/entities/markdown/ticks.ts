import { useRef, useState } from "react";
import { catchUp } from "../../backend";
import { useWriting } from "../writing/Writing";
import type { Ticking } from "./context";

/** Saves ticks one after another, since each makes a new version. A box shows its tick at once. */
export function useTickQueue(
  save: (line: number, isTicked: boolean) => Promise<void>,
): Omit<Ticking, "fixed"> {
  const { writeNow } = useWriting();
  const [unsaved, setUnsaved] = useState<Ticking["unsaved"]>({});
  const running = useRef<(() => Promise<void>)[] | null>(null);
  const tick = async (line: number, isTicked: boolean) => {
    setUnsaved((others) => ({ ...others, [line]: isTicked }));
    const write = () => save(line, isTicked);
    if (running.current) return void running.current.push(write);
    const queue = [write];
    const end = () => {
      if (running.current === queue) running.current = null;
    };
    running.current = queue;
    await writeNow(async () => {
      for (let next = queue[0]; next; next = queue[0]) {
        await next();
        await catchUp();
        queue.shift();
      }
      end();
    });
    end();
    if (!running.current) setUnsaved({});
  };
  return { unsaved, tick };
}
