import { useRead } from "../../backend";
import { Dialog } from "../../components/Dialog";
import { Loaded } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";
import { useWriting } from "../writing/Writing";

/** Shows the lines around the one that a text names. */
export function LineReference({ path, line, children }: { path: string; line: number; children: string }) {
  const { openDialog } = useWriting();
  return (
    <button
      type="button"
      className="text-button line-reference"
      onClick={() => openDialog(<Excerpt path={path} line={line} />)}
    >
      {children}
    </button>
  );
}

function Excerpt({ path, line }: { path: string; line: number }) {
  return (
    <Dialog above={`Line ${line} of`} title={path} onCancel={useWriting().closeDialog} isOnlyToRead>
      <Loaded query={useRead("excerpt", path, line)}>
        {({ lines, is_past_end }) => (
          <div className="source excerpt">
            {is_past_end && (
              <Notice
                tone="warn"
                title="The file no longer has that many lines, so its last lines are shown."
              />
            )}
            <pre>
              {lines.map(([number, text]) => (
                <span key={number} data-line={number} data-focused={number === line || undefined}>
                  {text}
                </span>
              ))}
            </pre>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
