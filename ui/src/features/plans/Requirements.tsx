import type { RequirementChange } from "../../backend";
import { useGradually } from "../../components/lists";
import { ChangeTag } from "../../entities/changes/ChangeTag";
import { Runs } from "../../entities/markdown/Runs";
import { shownId } from "../../entities/project/items";

export function Requirements({ requirements }: { requirements: RequirementChange[] }) {
  return (
    <ul className="plain-list requirements">
      {useGradually(requirements, 100).map(({ id, was, change, text }, index) => (
        <li key={index} className="item" data-requirement={id} data-change={change}>
          <span>
            <ChangeTag change={change} />
          </span>
          <span className="nowrap">
            <strong>{shownId({ id })}</strong>
            {was && <small className="detail">was {was}</small>}
          </span>
          <p className="keep-lines">
            <Runs runs={text} />
          </p>
        </li>
      ))}
    </ul>
  );
}
