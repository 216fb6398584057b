import type { Evidence, SampleLookup } from "../../backend";
import { Link } from "../../components/routing/Link";
import { Panel, Tag } from "../../components/surfaces";
import { linkToFile } from "../files/links";

/** The items that a block's author chose to quote, each a link to its row. */
export function Samples({ evidence }: { evidence: Evidence }) {
  return (
    <Panel title="The author’s samples">
      <ul className="plain-list">
        {evidence.samples.map((sample) => (
          <li className="item row" key={sample.id} data-sample={sample.id}>
            <span className="grow">
              {sample.at ? (
                <Link
                  className="plain-link"
                  {...linkToFile(sample.at.path, sample.at.line)}
                  title="Show this sample’s row"
                >
                  {sample.id}
                </Link>
              ) : (
                sample.id
              )}{" "}
              <span className="soft">{sample.note}</span>
            </span>
            <Found sample={sample} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Found({ sample }: { sample: SampleLookup }) {
  if (sample.found === null)
    return <Tag title="This sample was not found, but Baton could not search everywhere.">Not checked</Tag>;
  return (
    <Tag tone={sample.found ? "ok" : "warn"} hasIcon>
      {sample.found ? "Found" : "Not found"}
    </Tag>
  );
}
