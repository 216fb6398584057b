import type { NavigateOptions } from "@tanstack/react-router";
import type { ProjectNeed, WorkLocation } from "../../backend";
import { capitalised, count, day, moment } from "../../components/format";
import type { Tone } from "../../components/surfaces";
import { linkToRequest, REQUESTS, whoAndWhy } from "../approvals/requests";
import { inWords } from "../branches/location";
import { linkToFile, linkToItem } from "../files/links";
import { idBeside, idIn, shownId, withId } from "../project/items";

const MOST_CHECKS = 3;

export interface Wording {
  tone: Tone;
  kind: string;
  text: string;
  /** Lines. */
  detail: string[];
  action: string;
  /** The screen on which it can be dealt with. */
  link: NavigateOptions;
}

/** How something that waits for a person is shown, in one project or among all. */
export function wordingOf(need: ProjectNeed, today: string): Wording {
  switch (need.kind) {
    case "request": {
      const { request } = need;
      const { name, tone, action } = REQUESTS[request.kind];
      const detail = line(whoAndWhy(request), request.since && moment(request.since, today));
      return { tone, kind: name, text: request.title, detail, action, link: linkToRequest(request) };
    }
    case "assigned": {
      const { title, owner, key } = need.card;
      const detail = line(idBeside(need.card), `For ${owner}`);
      return { tone: "plain", kind: "Assigned", text: title, detail, action: "Open", link: linkToItem(key) };
    }
    case "review": {
      const { card } = need;
      const facts = card.badges.map(({ tone, text, detail }) => (tone === "ok" && detail) || text);
      return {
        tone: "ok",
        kind: "Review",
        text: `“${card.title}” is ready ${card.location ? "for review" : "to close"}`,
        detail: line(idBeside(card), ...facts),
        action: "Review",
        link: linkToItem(card.key),
      };
    }
    case "checklist": {
      const { card } = need;
      const open = need.checks.filter(({ has_passed }) => !has_passed);
      const isApproval = open.some(({ document }) => document);
      return {
        tone: "warn",
        kind: isApproval ? "Approve" : "Try",
        text: `“${card.title}” has ${count(open.length, isApproval ? "document" : "test")} for you to ${isApproval ? "approve" : "try"}`,
        detail: open
          .slice(0, MOST_CHECKS)
          .map(
            ({ title, expected }, index) =>
              `${index + 1}. ${title}${expected ? ` · What should happen: ${expected}` : ""}`,
          ),
        action: isApproval ? "Decide" : "Try",
        link: linkToItem(card.key),
      };
    }
    case "merge": {
      const { card } = need;
      return {
        tone: "ok",
        kind: "Merge",
        text: `“${card.title}” is closed but has not been merged yet`,
        detail: line(idBeside(card), placeOf(card)),
        action: "Merge",
        link: linkToItem(card.key),
      };
    }
    case "problem": {
      const { message, path, line, item, rule, about, fix } = need.finding;
      return {
        tone: "bad",
        kind: "Problem",
        text: message,
        detail: [item && rule !== "unreadable" ? withId(idIn(item), about) : `${path}, line ${line}`],
        action: "Open",
        link: fix ? { to: "/findings" } : linkToFile(path, line, item),
      };
    }
    case "message": {
      const { key, title, by, time } = need.message;
      const detail = line(by, moment(time, today), placeOf(need.message));
      return {
        tone: "info",
        kind: "Message",
        text: title,
        detail,
        action: "Read",
        link: { to: "/inbox", search: { item: key } },
      };
    }
    case "question": {
      const { blocks, since, addressee } = need;
      const [facts] = line(
        blocks.length > 0 && `Holding up ${blocks.map(shownId).join(", ")}`,
        since && `Asked ${day(since, today)}`,
        addressee && `For ${addressee}`,
        placeOf(need),
      );
      const detail = [facts || "Waiting for an answer"];
      return {
        tone: "info",
        kind: "Question",
        text: need.title,
        detail,
        action: "Answer",
        link: linkToFile(need.path),
      };
    }
  }
}

function line(...facts: (string | false | null | undefined)[]): string[] {
  return [facts.filter(Boolean).join(" · ")];
}

function placeOf({ location }: { location: WorkLocation | null }): string | null {
  return location && capitalised(inWords(location));
}
