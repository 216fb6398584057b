import { useMemo } from "react";
import type { Turn, TurnState } from "../../backend";
import { number } from "../../components/format";
import { useShowMore } from "../../components/lists";
import { Link } from "../../components/routing/Link";
import { Panel, Tag, type Tone } from "../../components/surfaces";
import { linkToItem } from "../files/links";
import { Drawing, MOST_DRAWN } from "../graph/Drawing";
import { idBeside } from "../project/items";

const STATES: Record<TurnState, [name: string, tone: Tone]> = {
  finished: ["Finished", "plain"],
  "under-way": ["In progress", "info"],
  ready: ["Can start now", "ok"],
  waiting: ["Waiting", "warn"],
};

/** What can start now, and a picture of what waits for what. The turns are items, or else one item's tasks. */
export function Order({ turns }: { turns: Turn[] }) {
  const ready = turns.filter(({ state }) => state === "ready");
  const [shown, more] = useShowMore(ready, 6);
  const [drawn, linked] = useMemo(() => {
    const [known, awaited] = [
      new Set(turns.map(({ key }) => key)),
      new Set(turns.flatMap(({ waits_for }) => waits_for)),
    ];
    const linked = turns.filter(
      ({ key, waits_for }) => awaited.has(key) || waits_for.some((other) => known.has(other)),
    );
    const nodes = linked
      .slice(0, MOST_DRAWN)
      .map((turn) => ({ ...turn, path: turn.key, inputs: turn.waits_for }));
    return [nodes, linked.length];
  }, [turns]);
  return (
    <>
      <Panel title="Can start now" aside={ready.length > 0 && number(ready.length)}>
        {ready.length === 0 && <p className="soft">Nothing can start until other work is finished.</p>}
        <ul className="plain-list" aria-label="Can start now">
          {shown.map((turn) => (
            <li className="item two-lines" key={turn.key}>
              <span className="soft">{idOf(turn)}</span>{" "}
              {isItem(turn) ? (
                <Link className="plain-link" {...linkToItem(turn.item)}>
                  {turn.title}
                </Link>
              ) : (
                turn.title
              )}
            </li>
          ))}
        </ul>
        {more}
      </Panel>
      <Panel title="What depends on what" aside={linked > MOST_DRAWN && `The first ${MOST_DRAWN} are shown`}>
        {drawn.length === 0 ? (
          <p className="soft">None of the open work depends on other work.</p>
        ) : (
          <Drawing nodes={drawn}>
            {(turn, style) => {
              const [name, tone] = STATES[turn.state];
              const box = {
                className: "graph-node",
                style,
                title: turn.title,
                "data-tone": tone,
                "data-turn": turn.id,
                "data-state": turn.state,
              };
              const content = (
                <>
                  <span className="truncate">{turn.title}</span>
                  <span className="row">
                    <Tag tone={tone}>{name}</Tag>
                    <small className="truncate">{idOf(turn)}</small>
                  </span>
                </>
              );
              return isItem(turn) ? (
                <Link {...linkToItem(turn.item)} {...box}>
                  {content}
                </Link>
              ) : (
                <div {...box}>{content}</div>
              );
            }}
          </Drawing>
        )}
      </Panel>
    </>
  );
}

function isItem({ key, item }: Turn): boolean {
  return key === item;
}

function idOf(turn: Turn): string | null {
  return isItem(turn) ? idBeside(turn) : turn.id;
}
