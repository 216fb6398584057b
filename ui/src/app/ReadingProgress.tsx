import "./ReadingProgress.css";

import { useGitProgress } from "../backend";
import { Loading } from "../components/Loaded";
import { ProgressBar } from "../components/surfaces";

/** Fills the window until the project is open. */
export function FirstReading() {
  const reading = useReading();
  if (!reading) return <Loading>Reading the project…</Loading>;
  return (
    <div className="first-reading">
      <div role="status">
        <h1>{reading.line}</h1>
      </div>
      <ProgressBar percent={reading.percent} />
      <p className="soft">
        Baton reads all of a project’s files once. After that, it reads only the files that have changed, so
        the project opens much faster.
      </p>
    </div>
  );
}

/** Baton's own long readings, while which every screen that does not need them works. */
export function ReadingProgress() {
  const reading = useReading();
  return (
    reading && (
      <p className="banner soft" role="status">
        {reading.line}
      </p>
    )
  );
}

function useReading() {
  const line = useGitProgress();
  const percent = /^Reading .*: (\d+)%$/.exec(line)?.[1];
  return percent === undefined ? null : { line, percent: Number(percent) };
}
