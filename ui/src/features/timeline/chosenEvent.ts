import { queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { client, commands, type TimelineEntry } from "../../backend";

/** The event of the commit that the URL names, and a function that chooses another. */
export function useChosenEvent(commit?: string) {
  const navigate = useNavigate({ from: "/timeline" });
  const chosen = useQuery(eventQuery(commit)).data ?? undefined;
  const choose = (event?: TimelineEntry) => {
    // Only a URL that comes from elsewhere then needs a search.
    if (event) client.setQueryData(eventQuery(event.commit).queryKey, event);
    void navigate({ search: (search) => ({ ...search, commit: event?.commit }), replace: true });
  };
  return [chosen, choose] as const;
}

function eventQuery(commit?: string) {
  return queryOptions({
    queryKey: ["timeline", commit],
    queryFn: commit ? () => findEvent(commit) : skipToken,
    // A commit never changes.
    staleTime: "static",
  });
}

async function findEvent(commit: string): Promise<TimelineEntry | null> {
  const limit = 200;
  for (let offset = 0; ; offset += limit) {
    const events = await commands.timeline({ kind: null, text: "" }, { offset, limit });
    const event = events.find((one) => one.commit === commit);
    if (event || events.length === 0) return event ?? null;
  }
}
