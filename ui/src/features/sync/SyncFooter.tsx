import {
  Cloud,
  CloudAlert,
  CloudCheck,
  CloudDownload,
  CloudOff,
  CloudUpload,
  type LucideIcon,
  RefreshCw,
} from "lucide-react";
import { type SyncState, useRead } from "../../backend";
import { IconButton } from "../../components/controls";
import { Link } from "../../components/routing/Link";
import { useSync } from "./syncing";

const ICONS: Record<SyncState, LucideIcon> = {
  "not-connected": Cloud,
  "up-to-date": CloudCheck,
  ahead: CloudUpload,
  behind: CloudDownload,
  diverged: CloudDownload,
  offline: CloudOff,
  refused: CloudAlert,
  stuck: CloudAlert,
};

export function SyncFooter() {
  const status = useRead("syncStatus").data;
  const { sync, isSyncing } = useSync();
  if (!status) return null;
  const Icon = ICONS[status.state];
  const isTrouble = Icon === CloudAlert || Icon === CloudOff;
  return (
    <>
      <Link
        to="/sync"
        className="sidebar-entry sidebar-sync grow"
        data-sync={status.state}
        data-tone={isTrouble ? "warn" : undefined}
      >
        <Icon size={16} />
        <span>{isSyncing ? "Syncing…" : status.words}</span>
      </Link>
      {status.address && (
        <IconButton
          needs="sync"
          icon={RefreshCw}
          label="Sync now"
          data-action="sync"
          disabled={isSyncing}
          onClick={() => sync()}
        />
      )}
    </>
  );
}
