import { useMatches, useNavigate } from "@tanstack/react-router";
import { ArrowLeft, ArrowRight, FolderOpen, Search } from "lucide-react";
import { IconButton } from "../components/controls";
import { termIn } from "../components/Explained";
import { number } from "../components/format";
import { step, useCanStep } from "../components/routing/history";
import { Link } from "../components/routing/Link";
import { Tag } from "../components/surfaces";
import { showFailure } from "../components/Toast";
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
  return (
    <nav className="sidebar" aria-label="Screens">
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
        .map(({ id, route, name, shortName = name, icon: Icon, tour, useBadge }) => (
          <Link
            key={id}
            to={route.to}
            className="sidebar-entry"
            title={tour ?? termIn(name, TERMS)?.term.meaning}
            data-nav={id}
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
          <span>Projects</span>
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
        <HistoryButtons />
      </div>
    </nav>
  );
}

/** The ID of the entry for the screen in view. */
function useCurrentEntry(): string | undefined {
  const routeId = useMatches({ select: ([_root, screen]) => screen?.routeId });
  const screen = SCREENS.find(({ route }) => route.id === routeId)?.screen;
  return screen?.entry?.id ?? screen?.partOf;
}

function Badge({ useCount }: { useCount(): number | undefined }) {
  const count = useCount();
  if (!count) return null;
  return (
    <Tag tone="info" title="Things that need you">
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
