import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { type Channel, catchUp, commands, useRead } from "../../backend";
import { Checkbox, Segmented, Select, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";

type Service = Channel["service"];

const SERVICES: { value: Service; text: string; address: string; example: string }[] = [
  {
    value: "slack",
    text: "Slack",
    address: "The address of an incoming webhook",
    example: "https://hooks.slack.com/services/…",
  },
  { value: "teams", text: "Teams", address: "The address of a workflow's webhook", example: "https://…" },
  {
    value: "ntfy",
    text: "ntfy",
    address: "The topic's address",
    example: "https://ntfy.sh/a-name-that-nobody-can-guess",
  },
  { value: "mail", text: "Mail", address: "The email address to send to", example: "maya@example.com" },
];

const EMPTY = { address: "", secret: "", server: "", user: "", from: "", digestAt: "" };

/** Nothing that is typed here is kept as a draft, since most of it is secret. */
export function SubscribeDialog({ onEnd }: { onEnd(): void }) {
  const { devices = [], invitations = [] } = useRead("guests").data ?? {};
  const people = new Set(
    [...devices, ...invitations].flatMap(({ name, role }) => (role === "client" ? [] : name)),
  );
  const [person, setPerson] = useState("");
  const [service, setService] = useState<Service>("slack");
  const [tellsOfRequests, setTellsOfRequests] = useState(true);
  const [typed, setTyped] = useState(EMPTY);
  const field = (name: keyof typeof EMPTY) => ({
    name,
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  const adding = useMutation({
    mutationFn: () =>
      commands
        .subscribe({
          person: person || null,
          projects: [],
          channel: channelOf(service, typed),
          tells_of_requests: tellsOfRequests,
          digest_at: typed.digestAt.trim() || null,
        })
        .then(catchUp),
    onSuccess: onEnd,
    gcTime: 0,
  });
  const words = SERVICES.find(({ value }) => value === service);
  return (
    <Dialog
      title="Add notifications"
      confirm={{ text: "Add", isDisabled: !typed.address.trim(), run: adding.mutate }}
      isBusy={adding.isPending}
      failure={adding.error}
      onCancel={onEnd}
    >
      <div className="row wrap">
        <Segmented label="Service" options={SERVICES} value={service} onChange={setService} />
        {people.size > 0 && (
          <Select
            label="Whose requests"
            options={[
              { value: "owner", text: "For you, about all your projects" },
              ...[...people].map((name) => ({ value: `for ${name}`, text: `For ${name}, about theirs` })),
            ]}
            value={person ? `for ${person}` : "owner"}
            onChange={(value) => setPerson(value === "owner" ? "" : value.slice("for ".length))}
          />
        )}
      </div>
      <TextField label={words?.address ?? ""} example={words?.example} {...field("address")} />
      {service === "ntfy" && (
        <TextField label="An access token (optional)" type="password" {...field("secret")} />
      )}
      {service === "mail" && (
        <>
          <div className="row form-row">
            <TextField label="The mail server (SMTP)" example="smtp.example.com:587" {...field("server")} />
            <TextField label="The sender (optional)" {...field("from")} />
          </div>
          <div className="row form-row">
            <TextField label="The user name (optional)" {...field("user")} />
            <TextField label="The password (optional)" type="password" {...field("secret")} />
          </div>
        </>
      )}
      <Checkbox
        name="requests"
        checked={tellsOfRequests}
        onChange={() => setTellsOfRequests(!tellsOfRequests)}
      >
        Send each new request, question and review
      </Checkbox>
      <TextField label="Send a digest each day at (optional)" example="08:00" {...field("digestAt")} />
      <small>
        Addresses and passwords stay in your settings on this computer, and never go into a project.
      </small>
    </Dialog>
  );
}

function channelOf(service: Service, { address, secret, server, user, from }: typeof EMPTY): Channel {
  if (service === "ntfy") return { service, address, token: secret.trim() || null };
  if (service !== "mail") return { service, address };
  return {
    service,
    to: address,
    from: from.trim() || address,
    server,
    user: user.trim() || null,
    password: secret || null,
  };
}
