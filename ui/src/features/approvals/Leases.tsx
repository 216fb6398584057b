import { useRead } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { Panel } from "../../components/surfaces";
import { Holder } from "../../entities/leases/Holder";
import { WithIds } from "../../entities/markdown/WithIds";

export function Leases() {
  return (
    <Panel title="Reserved work">
      <Loaded query={useRead("leases")}>
        {(leases) =>
          leases.length === 0 ? (
            <p className="soft">
              No one has reserved any work. An agent reserves a task so that no other agent works on it at the
              same time.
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
