import { useContext } from "react";
import { Focusable, Tooltip, TooltipTrigger } from "react-aria-components";
import { useRead, type WorkItem } from "../../backend";
import { Link } from "../../components/routing/Link";
import { linkToFile } from "../files/links";
import { ProjectContext } from "../project/context";
import { useConvention } from "../project/conventions";
import { statusOf } from "../project/items";
import { RenderingContext } from "./context";

const ID = /((?<![\w/-])(?:SP-\d+(?:\/A-\d+)?|PLAN-v\d+|[SA]-\d{2,}[a-z]?)(?![\w/-]))/;

/** Text in which each ID that stands for something is a link with a preview. */
export function WithIds({ children }: { children: string }) {
  const prefixes = useContext(ProjectContext)?.id_prefixes;
  // Outside a project, as on a client's report, there is nothing to link to.
  if (!prefixes) return children;
  const withItems = (text: string) => {
    if (prefixes.length === 0) return text;
    const pattern = new RegExp(
      `((?<![\\w/-])(?:${prefixes.join("|")})-\\d+(?:\\.\\d+)*(?![\\w/-]|\\.\\w))`,
      "i",
    );
    return text
      .split(pattern)
      .map((part, index) => (index % 2 === 0 ? part : <ItemId key={index} id={part} />));
  };
  return children
    .split(ID)
    .map((part, index) => (index % 2 === 0 ? withItems(part) : <StagePassId key={index} id={part} />));
}

export function StagePassId({ id, showsTitle }: { id: string; showsTitle?: boolean }) {
  const target = useRead("resolve", id, useContext(RenderingContext).path ?? null).data;
  if (!target) return id;
  const { path, line, title, detail } = target;
  return (
    <IdLink
      id={id}
      text={showsTitle ? title : undefined}
      link={linkToFile(path, line ?? undefined)}
      title={title}
      detail={detail}
    />
  );
}

function ItemId({ id }: { id: string }) {
  const item = useRead("itemNamed", id).data;
  return item ? <KnownItemId id={id} item={item} /> : id;
}

function KnownItemId({ id, item }: { id: string; item: WorkItem }) {
  const detail = statusOf(item, useConvention(item));
  return (
    <IdLink id={id} link={linkToFile(item.file, undefined, item.key)} title={item.title} detail={detail} />
  );
}

interface IdLinkProps {
  id: string;
  /** Shown in place of the ID. */
  text?: string;
  link: ReturnType<typeof linkToFile>;
  title: string;
  detail: string | null;
}

function IdLink({ id, text, link, title, detail }: IdLinkProps) {
  return (
    <TooltipTrigger delay={300} closeDelay={0}>
      <Focusable>
        <Link data-id={id} {...link}>
          {text || id}
        </Link>
      </Focusable>
      <Tooltip className="popover preview" offset={6}>
        <strong>{title}</strong>
        {detail && <small className="detail">{detail}</small>}
      </Tooltip>
    </TooltipTrigger>
  );
}
