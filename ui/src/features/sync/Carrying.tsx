import { useRead } from "../../backend";
import { count } from "../../components/format";
import { Notice } from "../../components/surfaces";
import { WebLink } from "../../entities/markdown/WebLink";

/** What has not reached a protected branch yet, and how to bring it there. */
export function Carrying() {
  const carrying = useRead("carrying").data;
  if (!carrying) return null;
  const { main, branch, link, kept_back } = carrying;
  return (
    <>
      {branch && (
        <Notice tone="info" title={`The team's work is waiting to be merged into ${main}`}>
          <p data-carrying>
            Your git host protects {main}, the project's official version: changes get there only through a
            pull request, which somebody accepts on the host's website. Until then Baton shares questions,
            answers, approvals and cards on a side branch, <code>{branch}</code>. Your colleagues already see
            them, so there is no hurry.
          </p>
          {link && (
            <p>
              <WebLink address={link}>Open the pull request</WebLink>
            </p>
          )}
        </Notice>
      )}
      {kept_back.length > 0 && (
        <Notice tone="warn" title={`Changes to ${count(kept_back.length, "file")} of code were not sent`}>
          <p>Code needs a branch and a pull request of its own, because {main} is protected.</p>
          <p className="soft keep-lines" data-kept-back>
            {kept_back.slice(0, 6).join("\n") + (kept_back.length > 6 ? "\n…" : "")}
          </p>
        </Notice>
      )}
    </>
  );
}
