import { AppWindow, X } from "lucide-react";
import { catchUp, commands, useRead } from "../../backend";
import { IconButton } from "../../components/controls";
import { number } from "../../components/format";
import { Panel, Tag } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { openFolder } from "./opening";

export function Recent() {
  const folders = useRead("recentProjects").data ?? [];
  if (folders.length === 0) return null;
  return (
    <Panel title="Recent projects">
      <ul className="plain-list">
        {folders.map((folder) => (
          <One key={folder} folder={folder} />
        ))}
      </ul>
    </Panel>
  );
}

function One({ folder }: { folder: string }) {
  const { data: glance, isError } = useRead("glance", folder);
  const name = glance?.name ?? folder.split(/[/\\]/).at(-1);
  const waiting = glance?.needs_you_count;
  return (
    <li className="item row" data-recent={folder}>
      <button
        type="button"
        className="recent grow"
        title={folder}
        onClick={() => openFolder(folder).catch(showFailure)}
      >
        <strong>{name}</strong>
        <small className="detail truncate">{glance?.goal ?? folder}</small>
      </button>
      {isError && <Tag>No project found</Tag>}
      {waiting !== undefined && (
        <Tag tone={waiting > 0 ? "info" : "plain"}>
          {waiting > 0 ? `${number(waiting)} waiting for you` : "Nothing waiting"}
        </Tag>
      )}
      <IconButton
        icon={AppWindow}
        label={`Open ${name} in a new window`}
        data-action="new-window"
        onClick={() => commands.newWindow(folder).catch(showFailure)}
      />
      <IconButton
        icon={X}
        label={`Remove ${name} from this list`}
        onClick={() => commands.forgetProject(folder).then(catchUp, showFailure)}
      />
    </li>
  );
}
