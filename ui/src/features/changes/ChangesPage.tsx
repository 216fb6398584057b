import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { FileCode2 } from "lucide-react";
import {
  type ChangesExtent,
  type CodeChanges,
  type ItemCard,
  type ReviewThread,
  read,
  useRead,
} from "../../backend";
import { Button, Segmented } from "../../components/controls";
import { count, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Empty, Notice, Panel } from "../../components/surfaces";
import { Files, Summary } from "../../entities/code/Files";
import { Thread } from "../../entities/code/Thread";
import { CardPage } from "../../entities/items/CardPage";
import { Handoff } from "../../entities/items/Handoff";
import { useMoves } from "../../entities/items/moves";
import { isBeingJudged, isClosed, shownId } from "../../entities/project/items";
import { TestsPanel } from "../../entities/tests/TestsPanel";
import { Commits } from "./Commits";

export interface ChangesSearch {
  extent?: ChangesExtent;
  layout?: "inline" | "side-by-side";
}

export function ChangesPage({ target, search }: { target: string; search: ChangesSearch }) {
  return (
    <Loaded query={useRead("itemCard", target)}>{(card) => <Shown card={card} search={search} />}</Loaded>
  );
}

function Shown({ card, search }: { card: ItemCard; search: ChangesSearch }) {
  const moves = useMoves();
  const threads = useRead("reviewThreads", card.key).data ?? [];
  const open = threads.filter(({ resolved_by }) => !resolved_by);
  const whole = useRead("itemChanges", card.key, "all");
  return (
    <CardPage
      card={card}
      shown="changes"
      actions={
        isBeingJudged(card) && (
          <Button data-action="send-back" onClick={() => moves["send-back"](card)}>
            {open.length > 0 ? `Send back with ${count(open.length, "comment")}…` : "Send back…"}
          </Button>
        )
      }
    >
      <Loaded query={whole}>
        {(all) => (
          <div className="with-aside">
            <Review {...{ card, all, threads, search }} />
            <aside className="stack" aria-label="About these changes">
              {(!isClosed(card) || card.is_unreviewed) && <TestsPanel item={card.key} offersToDeclare />}
              <Commits item={card.key} commits={all.commits} />
            </aside>
          </div>
        )}
      </Loaded>
    </CardPage>
  );
}

function Review({
  card,
  all,
  threads,
  search,
}: {
  card: ItemCard;
  all: CodeChanges;
  threads: ReviewThread[];
  search: ChangesSearch;
}) {
  const navigate = useNavigate();
  const choose = (part: ChangesSearch) =>
    navigate({
      to: "/changes/$",
      params: { _splat: card.key },
      search: { ...search, ...part },
      replace: true,
    });
  const isSecondReview = all.commits.some(({ is_new }) => is_new);
  const { layout = "inline", extent = isSecondReview && !isClosed(card) ? "since-review" : "all" } = search;
  const { files, summary, remarks } =
    useQuery({ ...read("itemChanges", card.key, extent), placeholderData: keepPreviousData }).data ?? all;
  const committed = files.filter(({ is_uncommitted }) => !is_uncommitted);
  const uncommitted = files.filter(({ is_uncommitted }) => is_uncommitted);
  // A second review begins with all that was asked for. A first has each comment at its line.
  const apart = threads.filter(
    ({ path, is_on_code }) =>
      extent === "since-review" || !is_on_code || !files.some((file) => file.path === path),
  );
  const shared = {
    isSideBySide: layout === "side-by-side",
    review: { item: card.key, threads: threads.filter((one) => !apart.includes(one)) },
  };
  return (
    <div className="stack">
      {card.sent_back && (
        <Notice tone="warn" title="This card was sent back, and nothing has changed since">
          <p className="keep-lines">{card.sent_back}</p>
        </Notice>
      )}
      {apart.length > 0 && (
        <Panel title={extent === "since-review" ? "What was asked for" : "Comments"}>
          <div className="stack tight">
            {apart.map((thread) => (
              <Thread key={thread.id} item={card.key} thread={thread} showsPlace />
            ))}
          </div>
        </Panel>
      )}
      {files.length + all.commits.length === 0 ? (
        <Empty icon={FileCode2} title="No code changes are linked to this card">
          A commit is linked if its message or its branch mentions {shownId(card)}, or if it was made while an
          agent had reserved this card. To link a commit yourself, choose “Add” beside Commits.
        </Empty>
      ) : (
        <Panel title={extent === "all" ? "Summary" : "Since the last review"}>
          <div className="stack tight">
            {committed.length === 0 && <p className="soft">Nothing has been committed.</p>}
            <Summary summary={summary} />
            {remarks.map((remark) => (
              <small key={remark}>{remark}</small>
            ))}
            <Handoff item={card.key} />
          </div>
        </Panel>
      )}
      {files.length + all.commits.length > 0 && (
        <div className="row wrap">
          <small className="grow" data-seen>
            {number(files.filter(({ is_seen }) => is_seen).length)} of {count(files.length, "file")} seen.
            Click a line’s number to comment on it.
          </small>
          {isSecondReview && (
            <Segmented
              label="Which changes"
              options={[
                { value: "since-review", text: "Since the last review" },
                { value: "all", text: "All changes" },
              ]}
              value={extent}
              onChange={(extent) => choose({ extent })}
            />
          )}
          <Segmented
            label="Layout"
            options={[
              { value: "inline", text: "Inline" },
              { value: "side-by-side", text: "Side by side" },
            ]}
            value={layout}
            onChange={(layout) => choose({ layout })}
          />
        </div>
      )}
      <Files files={committed} {...shared} />
      {uncommitted.length > 0 && (
        <div data-uncommitted>
          <h2>Not committed yet</h2>
          <p className="soft">
            These changes are in {card.location?.worktree ?? "this folder"} now. Baton cannot tell who made
            them, and closing the card does not commit them.
          </p>
        </div>
      )}
      <Files files={uncommitted} {...shared} />
    </div>
  );
}
