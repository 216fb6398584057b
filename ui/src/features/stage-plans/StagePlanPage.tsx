import { useNavigate } from "@tanstack/react-router";
import { commands, type Details, type ItemCard, useRead } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Panel } from "../../components/surfaces";
import { useAgents } from "../../entities/agents/useAgents";
import { ItemTabs } from "../../entities/code/ItemTabs";
import { Comments } from "../../entities/documents/Comments";
import { DocumentPage } from "../../entities/documents/DocumentPage";
import { Judged } from "../../entities/documents/SpotCheck";
import { EvidenceTag } from "../../entities/evidence/EvidenceTag";
import { linkToFile } from "../../entities/files/links";
import { Findings } from "../../entities/findings/Findings";
import { CardTitle } from "../../entities/items/CardTitle";
import { Holdups } from "../../entities/items/Holdups";
import { ItemActions } from "../../entities/items/ItemActions";
import { STAGE_PASS, useConvention } from "../../entities/project/conventions";
import { idBeside, isBeingJudged, isClosed, statusOf, withId } from "../../entities/project/items";
import { TestsPanel } from "../../entities/tests/TestsPanel";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";

/** `target` is an ID or a path. */
export function StagePlanPage({ target }: { target: string }) {
  return <Loaded query={useRead("stagePlan", target)}>{(details) => <Shown details={details} />}</Loaded>;
}

function Shown({ details }: { details: Details }) {
  const { openDialog } = useWriting();
  const about = useConvention({ convention: STAGE_PASS });
  const { path, stage_title, questions } = details.card;
  return (
    <Loaded query={useRead("itemCard", path)}>
      {(card) => (
        <DocumentPage
          path={path}
          title={<CardTitle card={card} />}
          above={[idBeside(card), stage_title, statusOf(card, about), card.location?.name]
            .filter(Boolean)
            .join(" · ")}
          actions={
            <>
              <ItemTabs item={card.key} shown="details" />
              <ItemActions
                card={card}
                whileOpen={[
                  {
                    needs: "newArtifact" as const,
                    text: "New artifact…",
                    run: () => openDialog(<NewArtifactDialog card={card} />),
                  },
                  {
                    needs: "assign" as const,
                    text: "Assign to somebody…",
                    run: () => openDialog(<AssignDialog card={card} />),
                  },
                ]}
              />
            </>
          }
          aside={
            <>
              {card.status_note && (
                <Panel title="Status note">
                  <p className="keep-lines">{card.status_note}</p>
                </Panel>
              )}
              <Holdups card={card} questions={questions} />
              <Results details={details} />
              {isBeingJudged(card) && <TestsPanel item={card.key} />}
            </>
          }
        />
      )}
    </Loaded>
  );
}

function AssignDialog({ card }: { card: ItemCard }) {
  const names = new Set([...(useRead("itemFacets").data?.owners ?? []), ...useAgents()]);
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above={withId(card.id, card.title)}
      title="Assign this stage-plan"
      draft={`assign:${card.path}`}
      fields={[
        {
          name: "to",
          label: "A colleague's or an agent's name",
          example: "Anybody",
          initial: card.owner ?? "",
          suggestions: [...names].filter(Boolean),
        },
      ]}
      verb="Assign stage-plan"
      write={async ({ to }) =>
        showSaved(await commands.assign(card.path, to), `${card.id} is now for ${to.trim() || "anybody"}`)
      }
    />
  );
}

function NewArtifactDialog({ card }: { card: ItemCard }) {
  const navigate = useNavigate();
  const { showSaved } = useWriting();
  return (
    <FormDialog
      above={withId(card.id, card.title)}
      title="New artifact"
      draft={`artifact:${card.path}`}
      fields={[
        { name: "title", label: "What will this artifact contain?", isRequired: true },
        {
          name: "lens",
          label: "Topic (the one thing that this artifact covers)",
          isRequired: true,
          example: "inventory, pricing, or apply-log for a change list",
        },
      ]}
      verb="Create artifact"
      write={async (artifact) => {
        const written = await commands.newArtifact(card.path, artifact);
        showSaved(written, `${written.id} is ready to be filled in`);
        navigate(linkToFile(written.path));
      }}
    />
  );
}

function Results({ details: { card, artifacts, findings, comments, judgements } }: { details: Details }) {
  // Of course work that has not begun lacks its outputs.
  const shown =
    card.column === "up-next" ? findings.filter(({ rule }) => !rule.endsWith("-missing")) : findings;
  const wrong = judgements.filter(({ is_right }) => !is_right);
  return (
    <>
      {wrong.length > 0 && (
        <Panel title="Rows marked as wrong">
          <ul className="plain-list">
            {wrong.map((judgement, index) => (
              <Judged key={index} judgement={judgement} />
            ))}
          </ul>
        </Panel>
      )}
      {comments.length > 0 && <Comments comments={comments} />}
      <Panel title="Artifacts">
        {artifacts.length === 0 && <p className="soft">This stage-plan has not produced any artifacts.</p>}
        <ul className="plain-list">
          {artifacts.map(({ path, title, verify }) => (
            <li className="item row" key={path}>
              <Link className="grow" {...linkToFile(path)} data-path={path}>
                {title}
              </Link>
              {verify && <EvidenceTag path={path} />}
            </li>
          ))}
        </ul>
      </Panel>
      {shown.length > 0 && (
        <Panel title={isClosed(card) ? "Problems and warnings" : "Checks before closing"}>
          <Findings findings={shown} here={card.path} />
        </Panel>
      )}
    </>
  );
}
