import { type Card, type Details, type FileLink, type Lane, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { DocumentPage } from "../../components/document/DocumentPage";
import { Findings } from "../../components/Findings";
import { Link } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { useMoves } from "../../components/project";
import { routeTo } from "../../components/route";
import { Panel } from "../../components/surfaces";
import { VerifyTag } from "../../components/verify/VerifyTag";

export function StagePlanPage({ route }: { route: { target: string; line?: number } }) {
  const lanes = useRead("lanes").data;
  return (
    <Loaded query={useRead("stagePlan", route.target)}>
      {(details) => {
        const { card } = details;
        const lane = lanes?.find(({ column }) => column === card.column);
        return (
          <DocumentPage
            path={card.path}
            focus={route}
            above={[card.id, card.stage_title, lane?.title].filter(Boolean).join(" · ")}
            actions={lane && <Actions card={card} lane={lane} />}
            aside={<About details={details} />}
          />
        );
      }}
    </Loaded>
  );
}

function Actions({ card, lane }: { card: Card; lane: Lane }) {
  const moves = useMoves();
  const can = (kind: string) => lane.moves.some((move) => move.effect.kind === kind);
  return (
    <>
      {can("supersede") && <Button onClick={() => moves.supersede(card)}>Supersede…</Button>}
      {can("close") && (
        <Button look={card.column === "review" ? "main" : "plain"} onClick={() => moves.close(card)}>
          Close…
        </Button>
      )}
      {can("start") && (
        <Button look="main" onClick={() => moves.start(card)}>
          Start
        </Button>
      )}
    </>
  );
}

function About({ details: { card, artifacts, findings } }: { details: Details }) {
  const isClosed = card.column === "done" || card.column === "superseded";
  // Of course work that has not begun lacks its outputs.
  const shown =
    card.column === "up-next" ? findings.filter(({ rule }) => !rule.endsWith("-missing")) : findings;
  return (
    <>
      {card.questions.length > 0 && (
        <Panel title="Waiting for an answer">
          <FileList files={card.questions} />
        </Panel>
      )}
      <Panel title="Artifacts">
        {artifacts.length > 0 ? (
          <FileList files={artifacts} />
        ) : (
          <p className="soft">This pass has produced none.</p>
        )}
      </Panel>
      {shown.length > 0 && (
        <Panel title={isClosed ? "What Baton found" : "Before it can close"}>
          <Findings findings={shown} />
        </Panel>
      )}
    </>
  );
}

function FileList({ files }: { files: FileLink[] }) {
  return (
    <ul className="plain-list">
      {files.map(({ path, title, verify }) => (
        <li className="item row" key={path}>
          <Link className="grow" to={routeTo(path)} data-path={path}>
            {title}
          </Link>
          {verify && <VerifyTag verdict={verify} />}
        </li>
      ))}
    </ul>
  );
}
