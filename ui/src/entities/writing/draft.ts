import { useState } from "react";
import { useProject } from "../project/context";

/** Text that somebody is typing, kept across restarts until it is emptied. */
export function useDraft(name: string | null): [string, (text: string) => void] {
  const key = `draft:${useProject().root}:${name}`;
  const [text, setText] = useState(() => localStorage.getItem(key) ?? "");
  const save = (next: string) => {
    setText(next);
    if (next && name !== null) localStorage.setItem(key, next);
    else localStorage.removeItem(key);
  };
  return [text, save];
}

/** Like `useDraft`, for the values of a form. Setting them to null forgets them. */
export function useDraftOf<T extends object>(
  name: string | null,
  initial: T,
): [T, (part: Partial<T> | null) => void] {
  const [stored, store] = useDraft(name);
  const changed = JSON.parse(stored || "{}") as Partial<T>;
  return [{ ...initial, ...changed }, (part) => store(part ? JSON.stringify({ ...changed, ...part }) : "")];
}
