import { asksForTouch, commands, useGitProgress } from "../../backend";
import { Button } from "../../components/controls";
import { ProgressBar } from "../../components/surfaces";

/** Shown while git talks to the remote. */
export function GitProgress({ verb }: { verb: string }) {
  const line = useGitProgress();
  const percent = /(\d+)%/.exec(line)?.[1];
  return (
    <div className="row" data-git-progress>
      <div className="grow stack tight">
        <span role="status">
          {asksForTouch(line)
            ? "Touch your security key to continue."
            : percent
              ? `${verb}… ${percent}%`
              : `${verb}…`}
        </span>
        <ProgressBar percent={Number(percent ?? 3)} />
      </div>
      <Button data-action="stop" onClick={() => void commands.cancelGit()}>
        Stop
      </Button>
    </div>
  );
}
