import { useNavigate } from "@tanstack/react-router";
import { useEffect, useEffectEvent } from "react";
import { Button, FilterField, Select } from "../../components/controls";
import { useIsPhone } from "../../components/phone";
import { history, useVisitState } from "../../components/routing/history";
import { oneOf } from "../../components/routing/url";
import type { Facet, Facets } from "./facets";
import { type BoardSearch, GROUPINGS } from "./search";

const FACETS = ["convention", "group", "label", "owner"] as const;
const FILTERS = ["text", ...FACETS] as const;

export function Filters({ search, facets }: { search: BoardSearch; facets: Facets }) {
  const navigate = useNavigate({ from: "/board" });
  const change = (part: BoardSearch) => navigate({ search: (now) => ({ ...now, ...part }), replace: true });
  const isPhone = useIsPhone();
  const groupings = GROUPINGS.filter((name) => facets[name].choices.length > 1 || name === search.lanes);
  return (
    <>
      <Words text={search.text ?? ""} onSettle={(text) => change({ text: text || undefined })} />
      {FACETS.map((name) => (
        <Choice
          key={name}
          facet={facets[name]}
          chosen={search[name]}
          onChange={(key) => change({ [name]: key })}
        />
      ))}
      {FILTERS.some((name) => search[name] !== undefined) && (
        <Button
          data-action="clear-filters"
          onClick={() => navigate({ search: { lanes: search.lanes, view: search.view }, replace: true })}
        >
          Clear filters
        </Button>
      )}
      {groupings.length > 0 && !search.view && !isPhone && (
        <Select
          label="Group the cards"
          options={[
            { value: "none", text: "Not grouped" },
            ...groupings.map((name) => ({ value: name, text: `Grouped by ${facets[name].noun.one}` })),
          ]}
          value={search.lanes ?? "none"}
          onChange={(value) => change({ lanes: oneOf(GROUPINGS, value) })}
        />
      )}
    </>
  );
}

/** What is typed goes into the URL after a pause, since a webview limits how often that may change. */
function Words({ text, onSettle }: { text: string; onSettle(text: string): Promise<void> }) {
  const [typed, setTyped] = useVisitState<string | null>("board words", null);
  const settle = useEffectEvent(async (words: string) => {
    // The board stays in view while a card's page loads, and must not pull the reader back.
    if (!history.location.pathname.endsWith("/board")) return;
    await onSettle(words);
    setTyped((now) => (now === words ? null : now));
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => settle(typed), 150);
    return () => clearTimeout(timer);
  }, [typed]);
  return <FilterField label="Filter the cards" value={typed ?? text} onChange={setTyped} />;
}

function Choice({
  facet: { noun, choices },
  chosen,
  onChange,
}: {
  facet: Facet;
  chosen?: string;
  onChange(key?: string): void;
}) {
  // A URL may name one that is not offered, and it has to be possible to take that off again.
  const isListed = chosen === undefined || choices.some(({ key }) => key === chosen);
  const offered = isListed ? choices : [...choices, { key: chosen, title: chosen || `No ${noun.one}` }];
  if (offered.length < 2 && chosen === undefined) return null;
  return (
    <Select
      label={`Filter by ${noun.one}`}
      options={[
        { value: "all", text: `All ${noun.many}` },
        ...offered.map(({ key, title }) => ({ value: `is ${key}`, text: title })),
      ]}
      value={chosen === undefined ? "all" : `is ${chosen}`}
      onChange={(value) => onChange(value === "all" ? undefined : value.slice(3))}
    />
  );
}
