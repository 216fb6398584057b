import "./Welcome.css";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import icon from "../../../../icons/icon.svg";
import { isInBrowser, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { FailureNotice, Loading } from "../../components/Loaded";
import { Panel } from "../../components/surfaces";
import { useProject } from "../../entities/project/context";
import { DeliveryFailure, openSharing } from "../../entities/sharing/dialogs";
import { SignedInAs } from "../../entities/sharing/SignedInAs";
import { useWriting } from "../../entities/writing/Writing";
import { AllProjects } from "./AllProjects";
import { CloneDialog } from "./CloneDialog";
import { NewProjectDialog } from "./NewProjectDialog";
import { chooseFolder, openSample } from "./opening";

export function Welcome({ failure }: { failure: unknown }) {
  const { data: projects, error } = useRead("myProjects");
  const thrown = failure ?? error;
  if (!projects && !error) return <Loading />;
  if (!projects?.length && !isInBrowser) {
    return (
      <Start title="Welcome to Baton" failure={thrown}>
        <p className="soft">
          Follow the work that AI agents and colleagues do on your project. See how far they have got, check
          the evidence, and decide what is done.
        </p>
      </Start>
    );
  }
  return (
    <main className="welcome">
      <div className="stack home">
        <header className="row">
          <img src={icon} alt="" width={32} height={32} />
          <h1 className="grow">Your projects</h1>
          <Button needs="invite" data-action="share" onClick={openSharing}>
            Share with a browser or phone…
          </Button>
        </header>
        {isInBrowser ? thrown != null && <FailureNotice thrown={thrown} /> : <Openers failure={thrown} />}
        <DeliveryFailure />
        {projects?.length ? (
          <AllProjects projects={projects} />
        ) : (
          <p className="soft">None of your projects is being shared at the moment.</p>
        )}
        {isInBrowser && <SignedInAs />}
      </div>
    </main>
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
  return (
    <main className="welcome">
      <div className="stack">
        <img src={icon} alt="" width={64} height={64} />
        <h1>{title}</h1>
        {children}
        <Openers failure={failure} onNew={onNew} isMain />
        {after}
      </div>
    </main>
  );
}

/** The ways to a project that is not listed yet. */
function Openers({ failure, onNew, isMain }: Pick<StartProps, "failure" | "onNew"> & { isMain?: boolean }) {
  const opening = useMutation({ mutationFn: (open: () => Promise<void>) => open() });
  const [isCloning, setCloning] = useState(false);
  const thrown = opening.error ?? failure;
  return (
    <>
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
          look={isMain && !onNew ? "main" : "plain"}
          data-action="open"
          disabled={opening.isPending}
          onClick={() => opening.mutate(chooseFolder)}
        >
          Open a folder…
        </Button>
        <Button data-action="clone" disabled={opening.isPending} onClick={() => setCloning(true)}>
          Join a team…
        </Button>
        <Button data-action="sample" disabled={opening.isPending} onClick={() => opening.mutate(openSample)}>
          Try the sample project
        </Button>
      </div>
      <small role="status">
        {opening.isPending
          ? "Opening…"
          : "You can also drop a folder here. Opening a project changes nothing in it."}
      </small>
      {isCloning && <CloneDialog onEnd={() => setCloning(false)} />}
    </>
  );
}
