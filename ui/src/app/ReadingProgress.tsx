import { useGitProgress } from "../backend";

/** Baton's own long readings, while which every screen that does not need them works. */
export function ReadingProgress() {
  const line = useGitProgress();
  return (
    /^Reading .*%$/.test(line) && (
      <p className="banner soft" role="status">
        {line}
      </p>
    )
  );
}
