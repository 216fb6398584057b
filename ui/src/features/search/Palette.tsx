import "./Palette.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import * as Aria from "react-aria-components";
import { read } from "../../backend";
import { count } from "../../components/format";
import { navigate, routeTo } from "../../components/route";
import { useSettled } from "../../components/time";

export interface Command {
  text: string;
  /** Has to be typed first, so that searching for a card and pressing Enter never moves it. */
  verb?: string;
  run(): void;
}

interface Entry extends Command {
  label: string | null;
  snippet?: string;
  path?: string;
}

interface Props {
  typed: string;
  onType(text: string): void;
  commands: Command[];
  onEnd(): void;
}

/** One box that finds any text of the project, and runs any command. */
export function Palette({ typed, onType, commands, onEnd }: Props) {
  const [cursor, setCursor] = useState(0);
  const query = useSettled(typed.trim(), 100);
  const search = useQuery({ ...read("search", query), placeholderData: keepPreviousData });

  const words = typed.toLowerCase().split(/\s+/);
  const typedVerb = words[0]?.replace(/:$/, "") ?? "";
  const fitting = commands.filter(({ text, verb = "" }) => {
    const isAskedFor = verb === "" || (typed.length > 2 && verb.toLowerCase().startsWith(typedVerb));
    return isAskedFor && words.every((word) => text.toLowerCase().includes(word));
  });
  const hits = typed.trim() ? (search.data?.results ?? []) : [];
  const entries: Entry[] = [
    ...fitting.slice(0, typed ? 5 : 12).map((command) => ({ ...command, label: null })),
    ...hits.map(({ path, line, id, title, snippet }) => ({
      text: title,
      label: id === title ? null : id,
      snippet: snippet.endsWith(title) ? undefined : snippet,
      path,
      run: () => navigate(routeTo(path, line)),
    })),
  ];
  const at = Math.min(cursor, entries.length - 1);
  const choose = (entry?: Entry) => {
    if (!entry) return;
    onEnd();
    entry.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) setCursor((at + step + entries.length) % entries.length || 0);
    else choose(entries[at]);
  };
  const isSearching = search.isFetching || query !== typed.trim();
  return (
    <Aria.ModalOverlay className="backdrop palette-backdrop" isOpen isDismissable onOpenChange={onEnd}>
      <Aria.Modal>
        <Aria.Dialog className="dialog palette" aria-label="Search and commands">
          <div className="row palette-box">
            <Search size={18} className="soft" />
            <Aria.Input
              autoFocus
              name="search"
              role="combobox"
              aria-label="Search, or type a command"
              aria-expanded
              aria-controls="palette-entries"
              aria-activedescendant={at < 0 ? undefined : `palette-${at}`}
              placeholder="Search, or type a command"
              value={typed}
              onChange={(event) => {
                onType(event.target.value);
                setCursor(0);
              }}
              onKeyDown={onKeyDown}
            />
          </div>
          <div id="palette-entries" role="listbox" aria-label="Results">
            {entries.map((entry, index) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the keys go to the box above.
              <div
                key={entry.path ?? entry.text}
                id={`palette-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === at}
                data-path={entry.path}
                ref={index === at ? (element) => element?.scrollIntoView({ block: "nearest" }) : undefined}
                onClick={() => choose(entry)}
              >
                {entry.label && <small>{entry.label}</small>} {entry.text}
                {entry.snippet && <small className="detail truncate">{entry.snippet}</small>}
              </div>
            ))}
          </div>
          <small role="status">
            {!typed.trim()
              ? "Also try: start, close, send back, supersede, answer, decide, retire, sprint."
              : isSearching
                ? "Searching…"
                : `Found in ${count(search.data?.total ?? 0, "file")}.`}
          </small>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}
