import "./NeedRow.css";

import type { ProjectNeed } from "../../backend";
import { Button } from "../../components/controls";
import { Tag } from "../../components/surfaces";
import { WithIds } from "../markdown/WithIds";
import type { Wording } from "./wording";

interface Props {
  need: ProjectNeed;
  wording: Wording;
  /** Its name, in a list that spans several. */
  project?: string;
  isFirst: boolean;
  onAct(): unknown;
}

export function NeedRow({
  need,
  wording: { tone, kind, text, detail, action },
  project,
  isFirst,
  onAct,
}: Props) {
  return (
    <li className="item need" data-need={need.kind}>
      <Tag tone={tone}>{kind}</Tag>
      <div>
        {project && <small className="need-project">{project}</small>}
        {text}
        <small className="detail">
          {detail.map((line, index) => (
            <span key={index} className={need.kind === "checklist" ? "two-lines" : undefined}>
              <WithIds>{line}</WithIds>
            </span>
          ))}
        </small>
      </div>
      <Button look={isFirst ? "main" : "plain"} aria-label={`${action}: ${text}`} onClick={onAct}>
        {action}
      </Button>
    </li>
  );
}
