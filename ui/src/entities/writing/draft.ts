import { useState } from "react";
import { useProject } from "../project/context";

/** Text that somebody is typing, kept across restarts until it is emptied. Without a name, it is not kept. */
export function storedDraft(root: string, name: string | null) {
  const key = `draft:${root}:${name}`;
  return {
    get: () => localStorage.getItem(key) ?? "",
    set: (text: string) =>
      text && name !== null ? localStorage.setItem(key, text) : localStorage.removeItem(key),
  };
}

export function useDraft(name: string | null): [string, (text: string) => void] {
  const stored = storedDraft(useProject().root, name);
  const [text, setText] = useState(stored.get);
  const save = (next: string) => {
    setText(next);
    stored.set(next);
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
