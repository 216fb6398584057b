import { memoryFiles, useRead } from "../../backend";
import { number } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { Notice, Panel } from "../../components/surfaces";
import { linkToFile } from "../files/links";

export function SessionLoad() {
  const load = useRead("sessionLoad").data;
  if (!load?.files.length) return null;
  const { files, tokens, budget, warning } = load;
  return (
    <Panel title="What an agent reads when it starts">
      <div className="stack tight" data-load>
        <div>
          <div className="bar load-bar" data-tone={warning ? "warn" : "info"}>
            {files.map((file) => (
              <span key={file.path} style={{ width: `${(100 * file.tokens) / Math.max(budget, tokens)}%` }} />
            ))}
          </div>
          <small>
            About {number(tokens)} of {number(budget)} tokens
          </small>
        </div>
        {warning && (
          <Notice tone="warn" title="These files have grown past their size limit">
            <p>Open the largest file, and move anything that agents no longer need to the archive.</p>
          </Notice>
        )}
        <ul className="plain-list">
          {files.map(({ path, what, tokens: own }) => (
            <li className="item row" key={path}>
              <span className="grow">
                <Link {...linkToFile(path)}>{what}</Link>{" "}
                <small>
                  {path === memoryFiles.tools
                    ? "may contain passwords, so it is never searched or exported"
                    : path}
                </small>
              </span>
              <small>{number(own)}</small>
            </li>
          ))}
        </ul>
      </div>
    </Panel>
  );
}
