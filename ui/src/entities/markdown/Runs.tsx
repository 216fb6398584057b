import { Fragment, type ReactNode } from "react";
import { may, type Run, useRead } from "../../backend";
import { Link } from "../../components/routing/Link";

import { linkToFile } from "../files/links";
import { useShown } from "./context";
import { LineReference } from "./Excerpt";
import { WebLink } from "./WebLink";
import { WithIds } from "./WithIds";

/** Styled text. It only ever becomes text nodes, so nothing in it can act as HTML. */
export function Runs({ runs }: { runs: Run[] }) {
  return useShown(runs).map((run, index) => <Fragment key={index}>{styled(run)}</Fragment>);
}

function styled(run: Run): ReactNode {
  let node = linked(run);
  if (run.style.code) node = <code>{node}</code>;
  if (run.style.bold) node = <strong>{node}</strong>;
  if (run.style.italic) node = <em>{node}</em>;
  if (run.style.struck) node = <s>{node}</s>;
  if (run.mark) node = run.mark === "added" ? <ins>{node}</ins> : <del>{node}</del>;
  return node;
}

function linked({ text, link, style }: Run): ReactNode {
  if (!may("document") && ["file", "line", "image"].includes(link?.kind ?? "")) return text;
  switch (link?.kind) {
    case undefined:
      return style.code ? text : <WithIds>{text}</WithIds>;
    case "file":
      return <Link {...linkToFile(link.target)}>{text}</Link>;
    case "line":
      return (
        <LineReference path={link.target[0]} line={link.target[1]}>
          {text}
        </LineReference>
      );
    case "role":
      return link.target.name === "footnote-mark" ? (
        <FootnoteMark label={text} note={link.target.note} />
      ) : (
        text
      );
    case "image":
      return <Picture path={link.target} description={text} />;
    case "web":
      return <WebLink address={link.target}>{text}</WebLink>;
  }
}

function FootnoteMark({ label, note }: { label: string; note: string }) {
  const show = (mark: Element) =>
    [...(mark.closest("article") ?? document).querySelectorAll<HTMLElement>("[data-footnote]")]
      .find(({ dataset }) => dataset.footnote === label)
      ?.scrollIntoView({ block: "center" });
  return (
    <sup>
      <button
        type="button"
        className="text-button footnote-mark"
        title={note}
        onClick={({ currentTarget }) => show(currentTarget)}
      >
        {label}
      </button>
    </sup>
  );
}

export function Picture({ path, description }: { path: string; description: string }) {
  const { data, isError } = useRead("image", path);
  if (isError) return <span className="soft">{description} (this picture cannot be shown)</span>;
  return data ? <img src={data} alt={description} /> : null;
}
