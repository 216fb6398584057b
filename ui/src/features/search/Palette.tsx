import "./Palette.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import * as Aria from "react-aria-components";
import { read, type SearchKind } from "../../backend";
import { Segmented } from "../../components/controls";
import { count } from "../../components/format";
import { useDebounced } from "../../components/time";
import { linkToFile } from "../../entities/files/links";
import { idIn, unlessIn } from "../../entities/project/items";
import type { Command } from "../../entities/screens/screen";

interface Entry extends Command {
  label: string | null;
  snippet?: string;
  path?: string;
}

const KINDS: Record<SearchKind, string> = {
  card: "Cards",
  plan: "Plans and specs",
  artifact: "Artifacts",
  question: "Questions",
  message: "Messages",
  memory: "Memory",
  comment: "Comments",
  request: "Requests",
};

interface Props {
  typed: string;
  onType(text: string): void;
  commands: Command[];
  onEnd(): void;
}

/** One box that finds any text of the project, and runs any command. */
export function Palette({ typed, onType, commands, onEnd }: Props) {
  const navigate = useNavigate();
  const [cursor, setCursor] = useState(0);
  const query = useDebounced(typed.trim(), 100);
  const [kind, setKind] = useState<SearchKind | null>(null);
  const box = useRef<HTMLInputElement>(null);
  const search = useQuery({ ...read("search", query, kind), placeholderData: keepPreviousData });
  const counts = new Map(typed.trim() ? search.data?.kinds.map((one) => [one.kind, one.count]) : []);
  // The chosen kind stays in view when the words no longer find any of it.
  if (kind && !counts.has(kind)) counts.set(kind, 0);

  const words = typed.toLowerCase().split(/\s+/);
  const typedVerb = words[0]?.replace(/:$/, "") ?? "";
  const fitting = commands.filter(({ text, verb = "", keywords = "" }) => {
    const isAskedFor = verb === "" || (typed.length > 2 && verb.toLowerCase().startsWith(typedVerb));
    return isAskedFor && words.every((word) => `${text} ${keywords}`.toLowerCase().includes(word));
  });
  const isCurrent = query === typed.trim() && !search.isPlaceholderData && !search.isPending;
  const hits = typed.trim() ? (search.data?.results ?? []) : [];
  const entries: Entry[] = [
    ...fitting.slice(0, kind ? 0 : typed ? 5 : 12).map((command) => ({ ...command, label: null })),
    ...hits.map(({ path, line, id, item, title, snippet }) => ({
      text: title,
      label: unlessIn(title, id ?? (item && idIn(item))),
      snippet: snippet.endsWith(title) ? undefined : snippet,
      path,
      run: () => navigate(linkToFile(path, line, item)),
    })),
  ];
  const at = Math.min(cursor, entries.length - 1);
  const choose = (entry?: Entry) => {
    if (!entry) return;
    onEnd();
    entry.run();
  };
  // Results for earlier letters stay in view while typing, and Enter must not open one of those.
  const [isEnterWaiting, setEnterWaiting] = useState(false);
  const enter = () => {
    const mustWait = !isCurrent && (!entries[at] || entries[at].path !== undefined);
    setEnterWaiting(mustWait);
    if (!mustWait) choose(entries[at]);
  };
  const enterLate = useEffectEvent(enter);
  useEffect(() => {
    if (isEnterWaiting && isCurrent) enterLate();
  }, [isEnterWaiting, isCurrent]);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) setCursor((at + step + entries.length) % entries.length || 0);
    else enter();
  };
  const verbs = [...new Set(commands.flatMap(({ verb }) => verb?.toLowerCase() ?? []))];
  const isSearching = search.isFetching || query !== typed.trim();
  return (
    <Aria.ModalOverlay className="backdrop palette-backdrop" isOpen isDismissable onOpenChange={onEnd}>
      <Aria.Modal>
        <Aria.Dialog className="dialog palette" aria-label="Search and commands">
          <div className="row palette-box">
            <Search size={18} className="soft" />
            <Aria.Input
              autoFocus
              ref={box}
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
                setEnterWaiting(false);
              }}
              onKeyDown={onKeyDown}
            />
          </div>
          {(kind || counts.size > 1) && (
            <div className="palette-kinds">
              <Segmented<SearchKind | "all">
                label="Kind of result"
                value={kind ?? "all"}
                options={[
                  { value: "all", text: "All" },
                  ...[...counts].map(([value, many]) => ({
                    value,
                    text: `${KINDS[value]} ${many.toLocaleString("en")}`,
                  })),
                ]}
                onChange={(chosen) => {
                  setKind(chosen === "all" ? null : chosen);
                  setCursor(0);
                  box.current?.focus();
                }}
              />
            </div>
          )}
          <div id="palette-entries" role="listbox" aria-label="Results">
            {entries.map((entry, index) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the keys go to the box above.
              <div
                key={index}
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
              ? verbs.length > 0 && `You can also start with one of these words: ${verbs.join(", ")}.`
              : isSearching
                ? "Searching…"
                : `Found in ${count(search.data?.total ?? 0, "place")}.`}
          </small>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}
