import { useState } from "react";
import type { ReportStatus } from "../../backend";
import { Button, Select, TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { day } from "../../components/format";
import { PictureChooser } from "../../components/PictureChooser";
import { addressOf, asPng, fitted } from "../../components/pictures";
import { showToast } from "../../components/Toast";
import { useProject } from "../../entities/project/context";
import type { Clients } from "./clients";

const STATUSES: { value: ReportStatus | "none"; text: string }[] = [
  { value: "none", text: "No status" },
  { value: "on-track", text: "On track" },
  { value: "at-risk", text: "At risk" },
  { value: "off-track", text: "Off track" },
];

/** Enough for print, at the size that a logo has on the page. */
const LOGO_ROOM = { width: 640, height: 224 };

export function ClientChoice({
  clients: { current, others, choose },
  onForget,
}: {
  clients: Clients;
  onForget(): void;
}) {
  const [isForgetting, setForgetting] = useState(false);
  const [name, setName] = useState<string | null>(null);
  const names = [current, ...others].map(({ client }) => client).sort();
  const add = () => {
    choose(name ?? "");
    setName(null);
  };
  return (
    <div className="field" data-field="client">
      <strong>Client</strong>
      <Select
        label="Client"
        options={[
          ...names.map((client) => ({ value: `is ${client}`, text: client || "No client named" })),
          { value: "add", text: "Add a client…" },
          ...(current.client
            ? [{ value: "forget", text: `Forget the settings for ${current.client}…` }]
            : []),
        ]}
        value={`is ${current.client}`}
        onChange={(value) =>
          value === "add" ? setName("") : value === "forget" ? setForgetting(true) : choose(value.slice(3))
        }
      />
      {isForgetting && (
        <Dialog
          title={`Forget the settings for ${current.client}?`}
          confirm={{
            text: "Forget the settings",
            run: () => {
              onForget();
              setForgetting(false);
            },
          }}
          onCancel={() => setForgetting(false)}
        >
          <p>Your summary, your wording and all that you ticked for this client will be lost.</p>
        </Dialog>
      )}
      {name !== null && (
        <Dialog
          title="Add a client"
          confirm={{ text: "Add client", isDisabled: !name.trim(), run: add }}
          onCancel={() => setName(null)}
        >
          <TextField label="The client's name" name="client" autoFocus value={name} onChange={setName} />
          <p className="soft">
            Baton keeps your choices for each client on this computer, ready for the next report.
          </p>
        </Dialog>
      )}
    </div>
  );
}

export function OwnWords({ clients: { current, change } }: { clients: Clients }) {
  const { today, me } = useProject();
  const { status, summary, summarised_on: written, author, logo } = current;
  const isOld = written !== null && written !== today && (summary.trim() !== "" || status !== null);
  const setLogo = (file: File) =>
    addressOf(file)
      .then((address) => asPng(address, (size) => fitted(size, LOGO_ROOM)))
      .then(
        (logo) => change({ logo }),
        () =>
          showToast({
            tone: "bad",
            title: `${file.name} cannot be read as a picture`,
            details: ["Choose a PNG, JPEG or SVG file."],
          }),
      );
  return (
    <>
      <div className="field" data-field="status">
        <strong>Status</strong>
        <Select
          label="Status"
          options={STATUSES}
          value={status ?? "none"}
          onChange={(value) =>
            change({ status: value === "none" ? null : (value as ReportStatus), summarised_on: today })
          }
        />
      </div>
      <TextField
        label="Your summary"
        name="summary"
        rows={4}
        value={summary}
        remark={
          isOld
            ? `The status and the summary are from ${day(written, today)}. Check that they are still true.`
            : undefined
        }
        onChange={(summary) => change({ summary, summarised_on: today })}
      />
      <TextField
        label="Your name"
        name="author"
        value={author}
        suggestions={author ? [] : [me]}
        onChange={(author) => change({ author })}
      />
      <div className="row wrap">
        <PictureChooser name="logo" onChoose={setLogo}>
          {(choose) => <Button onClick={choose}>{logo ? "Change logo…" : "Add a logo…"}</Button>}
        </PictureChooser>
        {logo && <Button onClick={() => change({ logo: null })}>Remove logo</Button>}
      </div>
    </>
  );
}
