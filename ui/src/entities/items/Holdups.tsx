import type { ItemCard } from "../../backend";
import { Link } from "../../components/routing/Link";
import { Panel } from "../../components/surfaces";
import { linkToFile } from "../files/links";
import { Holder } from "../leases/Holder";

/** Who holds an item, why it was sent back, and which questions it waits for. */
export function Holdups({
  card,
  questions,
}: {
  card: ItemCard;
  questions: { path: string; title: string }[];
}) {
  return (
    <>
      {card.lease && (
        <Panel title="Who is working on this">
          <Holder lease={card.lease} />
        </Panel>
      )}
      {card.sent_back && (
        <Panel title="Sent back">
          <p className="keep-lines">{card.sent_back}</p>
        </Panel>
      )}
      {questions.length > 0 && (
        <Panel title="Waiting for an answer">
          <ul className="plain-list">
            {questions.map(({ path, title }) => (
              <li className="item" key={path}>
                <Link className="plain-link" {...linkToFile(path)} data-path={path}>
                  {title}
                </Link>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}
