import { useRead } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { Panel } from "../../components/surfaces";
import { Holder } from "../../entities/leases/Holder";
import { WithIds } from "../../entities/markdown/WithIds";

export function Leases() {
  return (
    <Panel title="Who holds what">
      <Loaded query={useRead("leases")}>
        {(leases) =>
          leases.length === 0 ? (
            <p className="soft">
              Nothing is held. An agent takes a lease on a piece of work, so that no other works on it too.
            </p>
          ) : (
            <ul className="plain-list">
              {leases.map((lease) => (
                <li className="item" key={lease.name}>
                  <Holder lease={lease}>
                    <strong>
                      <WithIds>{lease.name}</WithIds>
                    </strong>
                  </Holder>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
