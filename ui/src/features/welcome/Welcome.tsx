import "./Welcome.css";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import icon from "../../../../icons/icon.svg";
import { Button } from "../../components/controls";
import { FailureNotice } from "../../components/Loaded";
import { Panel } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { useWriting } from "../../entities/writing/Writing";
import { CloneDialog } from "./CloneDialog";
import { NewProjectDialog } from "./NewProjectDialog";
import { chooseFolder, openSample } from "./opening";
import { Recent } from "./Recent";

export function Welcome({ failure }: { failure: unknown }) {
  return (
    <Start title="Welcome to Baton" failure={failure} after={<Recent />}>
      <p className="soft">
        Follow the work that AI agents and colleagues do on your project. See how far they have got, check the
        evidence, and decide what is done.
      </p>
    </Start>
  );
}

export function NoState({ folder }: { folder: string }) {
  const { openDialog } = useWriting();
  return (
    <Start
      title="There is no project in this folder yet"
      failure={null}
      onNew={() => openDialog(<NewProjectDialog folder={folder} />)}
      after={<LookedFor />}
    >
      <p className="soft">{folder}</p>
      <p className="soft">
        Start a project from a goal, or wait until an agent writes one of the files below.
      </p>
    </Start>
  );
}

function LookedFor() {
  // Most people who come here have one of the widespread tools.
  const conventions = [...useProject().knows].sort(
    (one, other) => Number(other.is_foreign) - Number(one.is_foreign),
  );
  return (
    <Panel title="What Baton looks for">
      <ul className="plain-list">
        {conventions.map(({ name, title, looked_for }) => (
          <li className="item" key={name}>
            {/* Some say all that there is to say in their one line. */}
            {!looked_for[0]?.[1].includes(title) && <strong>{title}</strong>}
            {looked_for.map(([path, meaning]) => (
              <div className="row wrap" key={path}>
                <span className="grow roomy">{meaning}</span>
                <code className="soft">{path}</code>
              </div>
            ))}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

interface StartProps {
  title: string;
  failure: unknown;
  /** Starts a project in the folder that is open. Without it, a folder is chosen first. */
  onNew?(): void;
  after?: ReactNode;
  children: ReactNode;
}

function Start({ title, failure, onNew, after, children }: StartProps) {
  const opening = useMutation({ mutationFn: (open: () => Promise<void>) => open() });
  const [isCloning, setCloning] = useState(false);
  const thrown = opening.error ?? failure;
  return (
    <main className="welcome">
      <div className="stack">
        <img src={icon} alt="" width={64} height={64} />
        <h1>{title}</h1>
        {children}
        {thrown != null && <FailureNotice thrown={thrown} />}
        <div className="row wrap">
          <Button
            look={onNew && "main"}
            data-action="new-project"
            title={onNew ? undefined : "Choose or make an empty folder for the project"}
            disabled={opening.isPending}
            onClick={onNew ?? (() => opening.mutate(chooseFolder))}
          >
            {onNew ? "Start a project here…" : "Start a new project…"}
          </Button>
          <Button
            look={onNew ? "plain" : "main"}
            data-action="open"
            disabled={opening.isPending}
            onClick={() => opening.mutate(chooseFolder)}
          >
            Open a folder…
          </Button>
          <Button data-action="clone" disabled={opening.isPending} onClick={() => setCloning(true)}>
            Join a team…
          </Button>
          <Button
            data-action="sample"
            disabled={opening.isPending}
            onClick={() => opening.mutate(openSample)}
          >
            Try the sample project
          </Button>
        </div>
        <small role="status">
          {opening.isPending
            ? "Opening…"
            : "You can also drop a folder here. Opening a project changes nothing in it."}
        </small>
        {after}
        {isCloning && <CloneDialog onEnd={() => setCloning(false)} />}
      </div>
    </main>
  );
}
