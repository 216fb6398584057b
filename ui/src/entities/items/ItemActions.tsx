import { useNavigate } from "@tanstack/react-router";
import { type ItemCard, may } from "../../backend";
import { Button, Menu, type MenuItem } from "../../components/controls";
import { copyPrompt, RunDialog } from "../agents/RunDialog";
import { isLive, useRunsOf } from "../agents/runs";
import { isClosed, isEditable, isStagePlan, nameOf } from "../project/items";
import { QuestionDialog } from "../questions/dialogs";
import { useWriting } from "../writing/Writing";
import { CancelDialog, EditDialog, ReopenDialog } from "./editing";
import { useMovesOf } from "./moves";

/** The next move as a button, and the rest in a menu. `whileOpen` is what only its convention can do. */
export function ItemActions({ card, whileOpen = [] }: { card: ItemCard; whileOpen?: MenuItem[] }) {
  const navigate = useNavigate();
  const { openDialog } = useWriting();
  const moves = useMovesOf(card);
  const main =
    moves.find(({ kind }) => kind === "start") ??
    moves.find(({ kind }) => kind === "close" || kind === "merge") ??
    (may("close") ? undefined : moves[0]);
  const ask = { text: "Ask a question…", run: () => openDialog(<QuestionDialog blocked={card} />) };
  const cancel = {
    needs: "cancelItem" as const,
    text: "Cancel this card…",
    run: () => openDialog(<CancelDialog card={card} />),
  };
  const reopen = {
    needs: "reopenItem" as const,
    text: "Reopen…",
    run: () => openDialog(<ReopenDialog card={card} />),
  };
  const canRun = !useRunsOf(card.key).some(isLive) && !isClosed(card) && !card.fault;
  const run = {
    needs: "startRun" as const,
    text: "Run with…",
    run: () => openDialog(<RunDialog card={card} />),
  };
  const withAgents = [
    ...(card.column === "up-next" ? [] : [run]),
    { needs: "copyPrompt" as const, text: "Copy prompt", run: () => copyPrompt(card) },
  ];
  const items = [
    ...moves.filter((move) => move !== main),
    ...(isClosed(card) ? [] : [...whileOpen, ask]),
    ...(canRun ? withAgents : []),
    ...(isStagePlan(card.key) || card.fault ? [] : [isClosed(card) ? reopen : cancel]),
    { text: "Export handoff", run: () => navigate({ to: "/export", search: { item: card.key } }) },
    {
      text: "Show in the timeline",
      run: () => navigate({ to: "/timeline", search: { about: nameOf(card) } }),
    },
  ];
  return (
    <>
      {isEditable(card) && (
        <Button data-action="edit" onClick={() => openDialog(<EditDialog card={card} />)}>
          Edit details…
        </Button>
      )}
      <Menu label="More" items={items} />
      {canRun && card.column === "up-next" && (
        <Button needs="startRun" data-action="run" onClick={run.run}>
          {run.text}
        </Button>
      )}
      {main && (
        <Button
          look={card.column === "in-progress" ? "plain" : "main"}
          data-action={main.kind}
          onClick={main.run}
        >
          {main.text}
        </Button>
      )}
    </>
  );
}
