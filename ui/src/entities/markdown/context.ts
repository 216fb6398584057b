import { createContext, useContext, useEffect, useRef } from "react";
import type { Mark } from "../../backend";

export interface Rendering {
  /** The file, from which a long table gets its further rows. */
  path?: string;
  /** The line to scroll to. A new object scrolls again. */
  focus?: { line?: number };
  /** One side of a diff leaves out what only the other has. */
  without?: Mark;
  /** The lines with an item that disagrees with the verify block, or after which one is missing. */
  disputed?: ReadonlyMap<number, "item" | "gap">;
  /** Set where boxes can be ticked. */
  ticking?: Ticking;
}

export interface Ticking {
  /** The lines whose boxes cannot. */
  fixed: number[];
  /** By line, the ticks that are still being saved. */
  unsaved: Partial<Record<number, boolean>>;
  tick(line: number, isTicked: boolean): void;
}

export const RenderingContext = createContext<Rendering>({});

export function useShown<T extends { mark: Mark | null }>(pieces: T[]): T[] {
  const { without } = useContext(RenderingContext);
  return without ? pieces.filter((piece) => piece.mark !== without) : pieces;
}

/** Scrolls an element into view each time that a line in its range is asked for, and marks it if it is disputed. */
export function useFocus<E extends Element>(first: number, last = first) {
  const { focus, disputed } = useContext(RenderingContext);
  const isFocused = focus?.line !== undefined && first <= focus.line && focus.line <= last;
  const ref = useRef<E>(null);
  const request = isFocused ? focus : undefined;
  useEffect(() => {
    const box = request && ref.current?.getBoundingClientRect();
    if (box && (box.top < 0 || box.bottom > window.innerHeight))
      ref.current?.scrollIntoView({ block: "center" });
  }, [request]);
  return { ref, "data-focused": isFocused || undefined, "data-disputed": disputed?.get(first) };
}
