import { commands, type Policy, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { lines } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Panel, Tag } from "../../components/surfaces";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";
import { useSigning } from "./signing";

const CLOSING = [
  { value: "no", text: "An agent may close a card once its checks pass" },
  { value: "yes", text: "A card can only be closed with a person's sign-off" },
];

export function PolicyPanel() {
  const query = useRead("policy");
  const { openDialog } = useWriting();
  const change = query.data && (
    <Button
      needs="setPolicy"
      data-action="policy"
      onClick={() => openDialog(<PolicyDialog policy={query.data} />)}
    >
      Change…
    </Button>
  );
  return (
    <Panel title="Policy" action={change}>
      <Loaded query={query}>
        {({ needs_approval, needs_sign_off }) => (
          <ul className="plain-list" data-policy>
            <li className="item">
              <small className="detail">What needs approval</small>
              <div className="row wrap">
                {needs_approval.map((pattern) => (
                  <Tag key={pattern}>{pattern === "**" ? "Every action" : pattern}</Tag>
                ))}
                {needs_approval.length === 0 && "Only what an agent chooses to ask about"}
              </div>
            </li>
            <li className="item">
              <small className="detail">Closing cards</small>
              {CLOSING[Number(needs_sign_off)]?.text}
            </li>
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

function PolicyDialog({ policy }: { policy: Policy }) {
  const { showSaved } = useWriting();
  const signing = useSigning();
  return (
    <FormDialog
      title="Change the policy"
      // A draft of an earlier policy would undo what has changed since.
      draft={`policy:${JSON.stringify(policy)}`}
      fields={[
        {
          name: "paths",
          label: "Folders, files and commands that need approval, one per line",
          rows: 4,
          example: "billing\n*.sql\ncommand:git push\n** (every action)",
          initial: policy.needs_approval.join("\n"),
        },
        {
          name: "closing",
          label: "Closing cards",
          options: CLOSING,
          initial: policy.needs_sign_off ? "yes" : "no",
        },
      ]}
      part={signing}
      verb="Save policy"
      write={async ({ paths, closing }) => {
        const wanted = { needs_approval: lines(paths), needs_sign_off: closing === "yes" };
        showSaved(
          await commands.setPolicy(wanted, policy, signing.credentials),
          "The new policy now applies",
        );
      }}
    />
  );
}
