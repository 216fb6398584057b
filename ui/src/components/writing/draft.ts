import { useState } from "react";
import { useProject } from "../project";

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
