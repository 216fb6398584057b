import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { ProjectNeed as Need, WorkLocation } from "../../backend";
import { Button } from "../../components/controls";
import { capitalised, count, day, moment, number } from "../../components/format";
import { Loading } from "../../components/Loaded";
import { Panel, Tag, type Tone } from "../../components/surfaces";
import { linkToRequest, REQUESTS, whoAndWhy } from "../../entities/approvals/requests";
import { inWords } from "../../entities/branches/location";
import { linkToFile, linkToItem } from "../../entities/files/links";
import { useMoves } from "../../entities/items/moves";
import { PersonChecksDialog } from "../../entities/items/PersonChecks";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { idBeside, idIn, shownId, withId } from "../../entities/project/items";
import { AnswerDialog } from "../../entities/questions/dialogs";
import { useWriting } from "../../entities/writing/Writing";

/** It shows none until all are known, so that no button moves from under the pointer. */
export function NeedsYou({ needs, total }: { needs: Need[] | undefined; total: number }) {
  return (
    <Panel title="Needs you">
      {needs === undefined ? (
        <Loading>Checking the project…</Loading>
      ) : needs.length === 0 ? (
        <p className="soft">
          Nothing is waiting for you. Approvals, work to review, questions and problems will appear here.
        </p>
      ) : (
        <ul className="plain-list">
          {needs.map((need, index) => (
            <OneNeed key={index} need={need} isFirst={index === 0} />
          ))}
          {total > needs.length && (
            <li className="item soft">
              {number(total - needs.length)} more will appear as you deal with these.
            </li>
          )}
        </ul>
      )}
    </Panel>
  );
}

export function NeedsOthers({ needs }: { needs: Need[] }) {
  return (
    <Panel title="Waiting for others">
      <ul className="plain-list">
        {needs.map((need, index) => (
          <OneNeed key={index} need={need} isFirst={false} />
        ))}
      </ul>
    </Panel>
  );
}

const MOST_CHECKS = 3;

interface Wording {
  tone: Tone;
  kind: string;
  text: string;
  detail: ReactNode;
  action: string;
  run(): void;
}

function OneNeed({ need, isFirst }: { need: Need; isFirst: boolean }) {
  const { tone, kind, text, detail, action, run } = useWording(need);
  return (
    <li className="item need" data-need={need.kind}>
      <Tag tone={tone}>{kind}</Tag>
      <div>
        {text}
        <small className="detail">{detail}</small>
      </div>
      <Button look={isFirst ? "main" : "plain"} aria-label={`${action}: ${text}`} onClick={run}>
        {action}
      </Button>
    </li>
  );
}

function placeOf({ location }: { location: WorkLocation | null }): string | null {
  return location && capitalised(inWords(location));
}

function useWording(need: Need): Wording {
  const navigate = useNavigate();
  const { today } = useProject();
  const moves = useMoves();
  const { openDialog } = useWriting();
  switch (need.kind) {
    case "request": {
      const { request } = need;
      const { name, tone, action } = REQUESTS[request.kind];
      const facts = [whoAndWhy(request), request.since && moment(request.since, today)];
      const detail = facts.filter(Boolean).join(" · ");
      return {
        tone,
        kind: name,
        text: request.title,
        detail,
        action,
        run: () => navigate(linkToRequest(request)),
      };
    }
    case "assigned": {
      const { title, owner, key } = need.card;
      return {
        tone: "plain",
        kind: "Assigned",
        text: title,
        detail: <WithIds>{[idBeside(need.card), `For ${owner}`].filter(Boolean).join(" · ")}</WithIds>,
        action: "Open",
        run: () => navigate(linkToItem(key)),
      };
    }
    case "review": {
      const { card } = need;
      const facts = card.badges.map(({ tone, text, detail }) => (tone === "ok" && detail) || text);
      const detail = <WithIds>{[idBeside(card), ...facts].filter(Boolean).join(" · ")}</WithIds>;
      return {
        tone: "ok",
        kind: "Review",
        text: `“${card.title}” is ready ${card.location ? "for review" : "to close"}`,
        detail,
        action: "Review",
        run: () => moves.close(card),
      };
    }
    case "checklist": {
      const { card } = need;
      const open = need.checks.filter(({ has_passed }) => !has_passed);
      const isApproval = open.some(({ document }) => document);
      const lines = open.slice(0, MOST_CHECKS).map(({ title, expected }, index) => (
        <span key={index} className="two-lines">
          {index + 1}. {title}
          {expected && ` · What should happen: ${expected}`}
        </span>
      ));
      return {
        tone: "warn",
        kind: isApproval ? "Approve" : "Try",
        text: `“${card.title}” has ${count(open.length, isApproval ? "document" : "test")} for you to ${isApproval ? "approve" : "try"}`,
        detail: lines,
        action: isApproval ? "Decide" : "Try",
        run: () => openDialog(<PersonChecksDialog target={card.key} />),
      };
    }
    case "merge": {
      const { card } = need;
      return {
        tone: "ok",
        kind: "Merge",
        text: `“${card.title}” is closed but has not been merged yet`,
        detail: <WithIds>{[idBeside(card), placeOf(card)].filter(Boolean).join(" · ")}</WithIds>,
        action: "Merge",
        run: () => moves.merge(card),
      };
    }
    case "problem": {
      const { message, path, line, item, rule, about } = need.finding;
      const place = item && rule !== "unreadable" ? withId(idIn(item), about) : `${path}, line ${line}`;
      return {
        tone: "bad",
        kind: "Problem",
        text: message,
        detail: <WithIds>{place}</WithIds>,
        action: "Open",
        run: () =>
          need.finding.fix ? navigate({ to: "/findings" }) : navigate(linkToFile(path, line, item)),
      };
    }
    case "message": {
      const { key, title, by, time } = need.message;
      const detail = [by, moment(time, today), placeOf(need.message)].filter(Boolean).join(" · ");
      return {
        tone: "info",
        kind: "Message",
        text: title,
        detail,
        action: "Read",
        run: () => navigate({ to: "/inbox", search: { item: key } }),
      };
    }
    case "question": {
      const { blocks, since, addressee } = need;
      const facts = [
        blocks.length > 0 && `Holding up ${blocks.map(shownId).join(", ")}`,
        since && `Asked ${day(since, today)}`,
        addressee && `For ${addressee}`,
        placeOf(need),
      ];
      const detail = <WithIds>{facts.filter(Boolean).join(" · ") || "Waiting for an answer"}</WithIds>;
      return {
        tone: "info",
        kind: "Question",
        text: need.title,
        detail,
        action: "Answer",
        run: () => openDialog(<AnswerDialog path={need.path} title={need.title} />),
      };
    }
  }
}
