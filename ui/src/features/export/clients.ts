import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { commands, type ReportChoices, read } from "../../backend";
import { showFailure } from "../../components/Toast";

export type Choices = Required<ReportChoices>;

export const USUAL: Choices = {
  client: "",
  author: "",
  logo: null,
  status: null,
  summary: "",
  summarised_on: null,
  since: null,
  shown: {},
  wording: {},
};

let saving: Promise<unknown> = Promise.resolve();

/** One write after another, so that the last change is the one that stays. */
function inTurn(write: () => Promise<unknown>): void {
  saving = saving.then(write).catch(showFailure);
}

export function useStoredClients() {
  return useQuery({
    ...read("reportClients"),
    queryFn: () => saving.then(commands.reportClients),
    gcTime: 0,
  });
}

/** The clients, of whom the first is the one whose report is shown. Each change is kept at once. */
export function useClients(stored: ReportChoices[]) {
  const [[current = USUAL, ...others], setAll] = useState(stored.map((one) => ({ ...USUAL, ...one })));
  const show = (next: Choices, earlierName: string, rest: Choices[]) => {
    setAll([next, ...rest]);
    inTurn(() => commands.keepReportClient(earlierName, next));
  };
  const isNamed = (name: string) => (one: Choices) => one.client.toLowerCase() === name.trim().toLowerCase();
  return {
    current,
    others,
    change: (part: Partial<Choices>) => show({ ...current, ...part }, current.client, others),
    /** A new client starts with the author's name and logo, or takes over a report that names nobody. */
    choose(name: string) {
      const known = [current, ...others].find(isNamed(name));
      if (!known && !current.client) return show({ ...current, client: name.trim() }, "", others);
      const next = known ?? { ...USUAL, client: name.trim(), author: current.author, logo: current.logo };
      show(
        next,
        next.client,
        [current, ...others].filter((one) => one !== known),
      );
    },
    forget() {
      setAll(others);
      inTurn(() => commands.forgetReportClient(current.client));
    },
  };
}

export type Clients = ReturnType<typeof useClients>;
