import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { catchUp, commands, type Serving } from "../../backend";
import { Button, Choices, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";

type Way = "local" | "proxy" | "certificate";

const WAYS: { value: Way; text: string; detail: string }[] = [
  { value: "local", text: "Only on this computer", detail: "This lets you try it in your own browser." },
  {
    value: "proxy",
    text: "Through Tailscale or another reverse proxy",
    detail: "The proxy encrypts the connection, and passes it on to Baton's port on this computer.",
  },
  {
    value: "certificate",
    text: "Directly, with a certificate",
    detail: "Baton encrypts the connection, and listens on all of this computer's networks.",
  },
];

export function ServerDialog({ last, onEnd }: { last: Serving; onEnd(): void }) {
  const [way, setWay] = useState<Way>(
    last.certificate ? "certificate" : last.is_behind_proxy ? "proxy" : "local",
  );
  const [address, setAddress] = useState(last.address ?? "");
  const [port, setPort] = useState(last.listen?.split(":").at(-1) ?? "7420");
  const [certificate, setCertificate] = useState(last.certificate ?? "");
  const [key, setKey] = useState(last.key ?? "");
  const isDirect = way === "certificate";
  const serving: Serving = {
    listen: isDirect ? `0.0.0.0:${port.trim()}` : port,
    address: way === "local" ? null : address,
    certificate: isDirect ? certificate : null,
    key: isDirect ? key : null,
    is_behind_proxy: way === "proxy",
  };
  const starting = useMutation({
    mutationFn: () => commands.startServer(serving).then(catchUp),
    onSuccess: onEnd,
  });
  const isComplete = port && (way === "local" || address) && (!isDirect || (certificate && key));
  return (
    <Dialog
      title="Start sharing"
      confirm={{ text: "Start sharing", isDisabled: !isComplete, run: starting.mutate }}
      isBusy={starting.isPending}
      busyText="Starting…"
      failure={starting.error}
      onCancel={onEnd}
    >
      <Choices label="How people reach Baton" options={WAYS} value={way} onChange={setWay} />
      <div className="row form-row">
        {way !== "local" && (
          <TextField
            label="The address that people open"
            name="address"
            example={isDirect ? `https://baton.example.com:${port}` : "https://laptop.tail1234.ts.net"}
            value={address}
            onChange={setAddress}
          />
        )}
        <TextField label="Baton's port" name="port" isNumber value={port} onChange={setPort} />
      </div>
      {way === "proxy" && (
        <p className="soft">
          With Tailscale on this computer and on the phone, run <code>tailscale serve --bg {port}</code> once.
          It prints the address.
        </p>
      )}
      {isDirect && (
        <>
          <FileField
            label="The certificate, with its chain"
            name="certificate"
            value={certificate}
            onChange={setCertificate}
          />
          <FileField label="Its private key" name="key" value={key} onChange={setKey} />
        </>
      )}
    </Dialog>
  );
}

function FileField(field: { label: string; name: string; value: string; onChange(path: string): void }) {
  return (
    <div className="row with-button">
      <TextField {...field} />
      <Button
        aria-label={`Choose: ${field.label}`}
        onClick={async () => field.onChange((await commands.chooseFile()) ?? field.value)}
      >
        Choose…
      </Button>
    </div>
  );
}
