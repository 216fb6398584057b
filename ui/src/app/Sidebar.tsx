import { useQuery } from "@tanstack/react-query";
import { useMatches, useNavigate } from "@tanstack/react-router";
import { ArrowLeft, ArrowRight, FolderOpen, Menu as MenuIcon, Search, X } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { isInBrowser, read } from "../backend";
import { IconButton } from "../components/controls";
import { termIn } from "../components/Explained";
import { number } from "../components/format";
import { step, useCanStep } from "../components/routing/history";
import { Link } from "../components/routing/Link";
import { Tag } from "../components/surfaces";
import { showFailure } from "../components/Toast";
import { useHasWaited } from "../components/time";
import { useProject } from "../entities/project/context";
import { useWriting } from "../entities/writing/Writing";
import { TERMS } from "../features/help/terms";
import { SyncFooter } from "../features/sync/SyncFooter";
import { leaveProject } from "../features/welcome/opening";
import { Commands } from "./Commands";
import { useShortcuts } from "./desktop";
import { ENTRIES, SCREENS } from "./screens";

export function Sidebar() {
  const project = useProject();
  const { openDialog } = useWriting();
  const navigate = useNavigate();
  const current = useCurrentEntry();
  const entries = ENTRIES.filter(({ id, isShown }) => id === current || (isShown?.(project) ?? true));
  const search = () => openDialog(<Commands />);
  useShortcuts(search);
  // On a phone it is a bar with a few screens, which opens to show them all.
  const [isOpen, setOpen] = useState(false);
  const closeAfterChoice = ({ target }: MouseEvent) => {
    if (target instanceof Element && target.closest("a, button:not(.sidebar-more)")) setOpen(false);
  };
  return (
    <nav
      className="sidebar"
      aria-label="Screens"
      data-is-open={isOpen || undefined}
      onClickCapture={closeAfterChoice}
    >
      <div className="sidebar-project wide-only" title={project.root}>
        <strong>{project.name}</strong>
        <small className="truncate">{[project.plan, project.branch].filter(Boolean).join(" · ")}</small>
      </div>
      <button type="button" className="sidebar-entry sidebar-search" data-action="search" onClick={search}>
        <Search size={16} />
        <span className="grow">Search</span>
        <small className="wide-only">{navigator.platform.startsWith("Mac") ? "⌘K" : "Ctrl K"}</small>
      </button>
      {entries
        .filter(({ isInFooter }) => !isInFooter)
        .map(({ id, route, name, shortName = name, icon: Icon, tour, isOnPhoneBar, useBadge }) => (
          <Link
            key={id}
            to={route.to}
            className="sidebar-entry"
            title={tour ?? termIn(name, TERMS)?.term.meaning}
            data-nav={id}
            data-is-on-bar={isOnPhoneBar}
            aria-current={id === current ? "page" : undefined}
          >
            <Icon size={16} />
            <span className="grow">
              {shortName}
              <span className="wide-only">{name.slice(shortName.length)}</span>
            </span>
            {useBadge && <Badge useCount={useBadge} />}
          </Link>
        ))}
      <div className="sidebar-foot">
        <SyncFooter />
      </div>
      <div className="sidebar-foot">
        <button
          type="button"
          className="sidebar-entry grow"
          onClick={() => leaveProject().catch(showFailure)}
        >
          <FolderOpen size={16} />
          <span className="grow">Projects</span>
          <Badge useCount={useWaitingElsewhere} title="Things that need you in your other projects" />
        </button>
        {entries
          .filter(({ isInFooter }) => isInFooter)
          .map(({ id, route, name, icon }) => (
            <IconButton
              key={id}
              icon={icon}
              label={name}
              data-nav={id}
              onClick={() => navigate({ to: route.to })}
            />
          ))}
        {!isInBrowser && <HistoryButtons />}
      </div>
      <button
        type="button"
        className="sidebar-entry sidebar-more"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? <X size={16} /> : <MenuIcon size={16} />}
        <span>{isOpen ? "Close" : "More"}</span>
        {!isOpen && (
          <Badge useCount={useWaitingElsewhere} title="Things that need you in your other projects" />
        )}
      </button>
    </nav>
  );
}

/** The ID of the entry for the screen in view. */
function useCurrentEntry(): string | undefined {
  const routeId = useMatches({ select: ([_root, screen]) => screen?.routeId });
  const screen = SCREENS.find(({ route }) => route.id === routeId)?.screen;
  return screen?.entry?.id ?? screen?.partOf;
}

/** Reading the other projects must not hold up the one that is open. */
function useWaitingElsewhere(): number | undefined {
  return useQuery({ ...read("waitingElsewhere"), enabled: useHasWaited(1500) }).data;
}

function Badge({
  useCount,
  title = "Things that need you",
}: {
  useCount(): number | undefined;
  title?: string;
}) {
  const count = useCount();
  if (!count) return null;
  return (
    <Tag tone="info" title={title}>
      {number(count)}
    </Tag>
  );
}

function HistoryButtons() {
  return (
    <>
      <IconButton
        isRepeatable
        icon={ArrowLeft}
        label="Back (Alt+Left)"
        disabled={!useCanStep(-1)}
        onClick={() => step(-1)}
      />
      <IconButton
        isRepeatable
        icon={ArrowRight}
        className="icon-button wide-only"
        label="Forward (Alt+Right)"
        disabled={!useCanStep(1)}
        onClick={() => step(1)}
      />
    </>
  );
}
