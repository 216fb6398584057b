import "./sharing.css";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { commands, type GuestRole, type Invited, useRead } from "../../backend";
import { Checkbox, Choices, Select, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { moment, today } from "../../components/format";
import { toggled } from "../../components/lists";
import { Notice } from "../../components/surfaces";
import { ROLES } from "./roles";

const LIFETIMES = [
  { value: String(3600), text: "1 hour" },
  { value: String(24 * 3600), text: "24 hours" },
  { value: String(7 * 24 * 3600), text: "7 days" },
];

export function InviteDialog({ onEnd }: { onEnd(): void }) {
  const all = useRead("myProjects").data ?? [];
  const open = useRead("summary").data?.root;
  const [name, setName] = useState("");
  const [role, setRole] = useState<GuestRole>("reviewer");
  const [projects, setProjects] = useState(open ? [open] : []);
  const [client, setClient] = useState("");
  const [seconds, setSeconds] = useState(String(24 * 3600));
  const clients = useRead("reportClients").data?.flatMap(({ client }) => client || []);
  const inviting = useMutation({
    mutationFn: () =>
      commands.invite({ name, role, projects, client: role === "client" ? client : null }, Number(seconds)),
    gcTime: 0,
  });
  if (inviting.data) return <Invitation invited={inviting.data} onEnd={onEnd} />;
  return (
    <Dialog
      title="Invite somebody"
      confirm={{
        text: "Make the link",
        isDisabled: !name.trim() || projects.length === 0,
        run: inviting.mutate,
      }}
      isBusy={inviting.isPending}
      failure={inviting.error}
      onCancel={onEnd}
    >
      <TextField
        label="Their name"
        name="name"
        autoFocus
        value={name}
        onChange={setName}
        remark="Their changes are saved under this name. For your own phone, give your own."
      />
      <div className="field">
        <strong>Their role</strong>
        <Choices
          label="Their role"
          options={ROLES.map(({ value, text, may }) => ({ value, text, detail: `A ${value} ${may}.` }))}
          value={role}
          onChange={setRole}
        />
      </div>
      {role === "client" && (
        <TextField
          label="The client in Export whose settings they see (optional)"
          name="client"
          value={client}
          onChange={setClient}
          suggestions={clients}
          remark="What you have unticked or reworded for that client applies to what they see."
        />
      )}
      <fieldset className="field plain-fieldset">
        <legend>
          <strong>The projects that they may open</strong>
        </legend>
        {all.map(
          ({ id, name, folder }) =>
            folder && (
              <Checkbox
                key={id}
                checked={projects.includes(folder)}
                onChange={() => setProjects(toggled(projects, folder))}
              >
                {name} <small>{folder}</small>
              </Checkbox>
            ),
        )}
      </fieldset>
      <div className="field">
        <strong>The link works once, within</strong>
        <Select
          label="The link works once, within"
          options={LIFETIMES}
          value={seconds}
          onChange={setSeconds}
        />
      </div>
    </Dialog>
  );
}

function Invitation({
  invited: { name, link, expires, qr_code, remarks },
  onEnd,
}: {
  invited: Invited;
  onEnd(): void;
}) {
  const copying = useMutation({ mutationFn: () => commands.copyText(link) });
  return (
    <Dialog
      title={`The link for ${name}`}
      isOnlyToRead
      confirm={{ text: copying.isSuccess ? "Copied" : "Copy the link", run: copying.mutate }}
      failure={copying.error}
      onCancel={onEnd}
    >
      <p className="soft">
        Whoever opens it first is let in as {name}, so send it to them alone. It works until{" "}
        {moment(expires, today())}, and Baton cannot show it again.
      </p>
      <QrCode rows={qr_code} />
      <pre data-link>{link}</pre>
      {remarks.map((remark) => (
        <Notice key={remark} tone="info" title={remark} />
      ))}
    </Dialog>
  );
}

function QrCode({ rows }: { rows: string[] }) {
  const MARGIN = 4;
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    [...row].flatMap((square, x) => (square === "#" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : [])),
  );
  return (
    <svg className="qr-code" viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join("")} />
    </svg>
  );
}
