import type { ReactNode } from "react";
import type { Card, Need } from "../../backend";
import { REQUESTS, routeToRequest, whoAndWhy } from "../../components/approvals/requests";
import { Button } from "../../components/controls";
import { count, day, moment, number } from "../../components/format";
import { WithIds } from "../../components/Link";
import { Loading } from "../../components/Loaded";
import { useMoves } from "../../components/moves";
import { useProject } from "../../components/project";
import { navigate, routeTo } from "../../components/route";
import { Panel, Tag, type Tone } from "../../components/surfaces";
import { AnswerDialog } from "../../components/writing/dialogs";
import { useWriting } from "../../components/writing/Writing";

/** It shows none until all are known, so that no button moves from under the pointer. */
export function NeedsYou({ needs, total }: { needs: Need[] | undefined; total: number }) {
  return (
    <Panel title="Needs you">
      {needs === undefined ? (
        <Loading>Checking the project…</Loading>
      ) : needs.length === 0 ? (
        <p className="soft">
          Nothing waits for you. Approvals, passes to review, questions and problems will appear here.
        </p>
      ) : (
        <ul className="plain-list">
          {needs.map((need, index) => (
            <OneNeed key={index} need={need} isFirst={index === 0} />
          ))}
          {total > needs.length && (
            <li className="item soft">
              And {number(total - needs.length)} more, which appear as you settle these.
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

function spotChecks({ spot_checks: { right, wrong } }: Card): string {
  if (wrong > 0) return `${count(wrong, "row")} found wrong`;
  return right > 0 ? `${count(right, "row")} spot-checked` : "no spot check yet";
}

function useWording(need: Need): Wording {
  const { today } = useProject();
  const moves = useMoves();
  const { ask } = useWriting();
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
        run: () => navigate(routeToRequest(request)),
      };
    }
    case "assigned": {
      const { id, title, addressee, path } = need.card;
      return {
        tone: "plain",
        kind: "Work",
        text: title,
        detail: <WithIds>{`${id} · For ${addressee}`}</WithIds>,
        action: "Open",
        run: () => navigate(routeTo(path)),
      };
    }
    case "review": {
      const { card } = need;
      const detail = (
        <WithIds>{`${card.id} ${card.verify?.headline ?? ""}${card.is_blocked ? " · blocked" : ""} · ${spotChecks(card)}`}</WithIds>
      );
      return {
        tone: "ok",
        kind: "Review",
        text: `“${card.title}” is ready to close`,
        detail,
        action: "Review",
        run: () => moves.close(card),
      };
    }
    case "problem": {
      const { message, path, line, stage_plan, rule, about } = need.finding;
      const place = stage_plan && rule !== "unreadable" ? `${stage_plan} ${about}` : `${path}, line ${line}`;
      return {
        tone: "bad",
        kind: "Problem",
        text: message,
        detail: <WithIds>{place}</WithIds>,
        action: "Open",
        run: () => navigate(need.finding.fix ? { screen: "findings" } : routeTo(path, line)),
      };
    }
    case "message": {
      const { key, subject, from, time } = need.message;
      const detail = [from, moment(time, today)].filter(Boolean).join(" · ");
      return {
        tone: "info",
        kind: "Message",
        text: subject,
        detail,
        action: "Read",
        run: () => navigate({ screen: "inbox", item: key }),
      };
    }
    case "question": {
      const { blocks, since, addressee } = need;
      const facts = [
        blocks.length > 0 && `Blocks ${blocks.join(", ")}`,
        since && `Asked ${day(since, today)}`,
        addressee && `For ${addressee}`,
      ];
      const detail = <WithIds>{facts.filter(Boolean).join(" · ") || "Waits for an answer"}</WithIds>;
      return {
        tone: "info",
        kind: "Question",
        text: need.title,
        detail,
        action: "Answer",
        run: () => ask(<AnswerDialog path={need.path} title={need.title} />),
      };
    }
  }
}
