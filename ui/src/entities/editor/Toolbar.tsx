import { redo, undo } from "@codemirror/commands";
import type { StateCommand } from "@codemirror/state";
import {
  Bold,
  Code,
  Heading2,
  ImagePlus,
  Italic,
  Link2,
  List,
  ListChecks,
  ListOrdered,
  type LucideIcon,
  Quote,
  Redo2,
  Table,
  Undo2,
} from "lucide-react";
import { useState } from "react";
import { Button, IconButton, TextField } from "../../components/controls";
import { PictureChooser } from "../../components/PictureChooser";
import { insertBlock, insertLink, toggleLines, toggleStyle } from "./actions";

export const BOLD = toggleStyle("StrongEmphasis", "**");
export const ITALIC = toggleStyle("Emphasis", "*");

const TOOLS: [name: string, label: string, LucideIcon, StateCommand][] = [
  ["undo", "Undo (Ctrl+Z)", Undo2, undo],
  ["redo", "Redo (Ctrl+Shift+Z)", Redo2, redo],
  ["heading", "Heading", Heading2, toggleLines("## ")],
  ["bold", "Bold (Ctrl+B)", Bold, BOLD],
  ["italic", "Italic (Ctrl+I)", Italic, ITALIC],
  ["code", "Code", Code, toggleStyle("InlineCode", "`")],
  ["bullets", "Bulleted list", List, toggleLines("- ")],
  ["numbers", "Numbered list", ListOrdered, toggleLines("1. ")],
  ["checklist", "Checklist", ListChecks, toggleLines("- [ ] ")],
  ["quote", "Quotation", Quote, toggleLines("> ")],
  ["table", "Table", Table, insertBlock("| Name | Value |\n|---|---|\n|  |  |")],
];

export function Toolbar({
  run,
  addPicture,
}: {
  run(command: StateCommand): void;
  addPicture(file: File): void;
}) {
  const [address, setAddress] = useState<string | null>(null);
  const link = () => {
    if (address?.trim()) run(insertLink(address));
    setAddress(null);
  };
  return (
    <>
      {TOOLS.map(([name, label, icon, command]) => (
        <IconButton
          key={name}
          isRepeatable
          icon={icon}
          label={label}
          data-tool={name}
          onClick={() => run(command)}
        />
      ))}
      <IconButton
        icon={Link2}
        label="Link"
        data-tool="link"
        onClick={() => setAddress(address === null ? "" : null)}
      />
      <PictureChooser name="picture" onChoose={addPicture}>
        {(choose) => (
          <IconButton icon={ImagePlus} label="Picture. You can also paste one." onClick={choose} />
        )}
      </PictureChooser>
      {address !== null && (
        // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the field inside.
        <div className="row editor-address" onKeyUp={({ key }) => key === "Enter" && link()}>
          <TextField
            label="Address of the link"
            name="address"
            example="https://"
            autoFocus
            value={address}
            onChange={setAddress}
          />
          <Button onClick={link}>Add link</Button>
        </div>
      )}
    </>
  );
}
