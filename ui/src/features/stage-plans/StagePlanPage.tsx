import { type Card, commands, type Details, type FileLink, type Lane, useRead } from "../../backend";
import { Holder } from "../../components/approvals/leases";
import { Button, Menu } from "../../components/controls";
import { DocumentPage } from "../../components/document/DocumentPage";
import { Findings } from "../../components/Findings";
import { Link } from "../../components/Link";
import { Loaded } from "../../components/Loaded";
import { useMoves } from "../../components/moves";
import { EVERYTHING } from "../../components/project";
import { navigate, routeTo } from "../../components/route";
import { Panel } from "../../components/surfaces";
import { VerifyTag } from "../../components/verify/VerifyTag";
import { QuestionDialog } from "../../components/writing/dialogs";
import { FormDialog } from "../../components/writing/FormDialog";
import { useWriting } from "../../components/writing/Writing";

export function StagePlanPage({ route }: { route: { target: string; line?: number } }) {
  const lanes = useRead("lanes", EVERYTHING).data;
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
  const { ask } = useWriting();
  const can = (kind: string) => lane.moves.some((move) => move.effect.kind === kind);
  const whileOpen = [
    { text: "New artifact…", run: () => ask(<NewArtifactDialog card={card} />) },
    { text: "Hand to somebody…", run: () => ask(<AssignDialog card={card} />) },
    { text: "Ask a question…", run: () => ask(<QuestionDialog blocks={card.id} />) },
    { text: "Supersede…", run: () => moves.supersede(card) },
  ];
  const items = [
    ...(can("send-back") ? [{ text: "Send back…", run: () => moves["send-back"](card) }] : []),
    ...(can("close") ? whileOpen : []),
    {
      text: "Export its handoff",
      run: () => navigate({ screen: "export", subject: { kind: "stage-plan", target: card.path } }),
    },
    { text: "Show its timeline", run: () => navigate({ screen: "timeline", about: card.id }) },
  ];
  const main = can("start") ? "start" : "close";
  return (
    <>
      <Menu label="More" items={items} />
      {can(main) && (
        <Button look={card.column === "in-progress" ? "plain" : "main"} onClick={() => moves[main](card)}>
          {main === "start" ? "Start" : "Close…"}
        </Button>
      )}
    </>
  );
}

function AssignDialog({ card }: { card: Card }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      above={`${card.id} ${card.title}`}
      title="Hand it to somebody"
      draft={null}
      fields={[
        {
          name: "to",
          label: "A colleague's or an agent's name",
          example: "Anybody",
          initial: card.addressee ?? "",
        },
      ]}
      verb="Hand it over"
      write={async ({ to }) =>
        announce(await commands.assign(card.path, to), `${card.id} is for ${to.trim() || "anybody"}`)
      }
    />
  );
}

function NewArtifactDialog({ card }: { card: Card }) {
  const { announce } = useWriting();
  return (
    <FormDialog
      above={`${card.id} ${card.title}`}
      title="New artifact"
      draft={`artifact:${card.path}`}
      fields={[
        { name: "title", label: "What will it hold?", isRequired: true },
        {
          name: "lens",
          label: "Its lens: the one thing that it looks at",
          isRequired: true,
          example: "inventory, pricing, apply-log",
        },
      ]}
      verb="Create it"
      write={async (artifact) => {
        const written = await commands.newArtifact(card.path, artifact);
        announce(written, `${written.id} is ready to be filled in`);
        navigate(routeTo(written.path));
      }}
    />
  );
}

function About({ details: { card, artifacts, findings } }: { details: Details }) {
  const isClosed = card.column === "done" || card.column === "superseded";
  // Of course work that has not begun lacks its outputs.
  const shown =
    card.column === "up-next" ? findings.filter(({ rule }) => !rule.endsWith("-missing")) : findings;
  return (
    <>
      {card.lease && (
        <Panel title="Who is on it">
          <Holder lease={card.lease} />
        </Panel>
      )}
      {card.sent_back && (
        <Panel title="Sent back">
          <p className="keep-lines">{card.sent_back}</p>
        </Panel>
      )}
      {card.questions.length > 0 && (
        <Panel title="Waiting for an answer">
          <FileList files={card.questions} />
        </Panel>
      )}
      <Panel title="Artifacts">
        {artifacts.length > 0 ? (
          <FileList files={artifacts} />
        ) : (
          <p className="soft">It has produced none.</p>
        )}
      </Panel>
      {shown.length > 0 && (
        <Panel title={isClosed ? "What Baton found" : "Before it can close"}>
          <Findings findings={shown} here={card.path} />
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
