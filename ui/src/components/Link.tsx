import { type ComponentProps, useContext } from "react";
import { Focusable, Tooltip, TooltipTrigger } from "react-aria-components";
import { useRead } from "../backend";
import { RenderingContext } from "./markdown/context";
import { navigate, type Route, routeTo } from "./route";

export function Link({ to, ...rest }: { to: Route } & ComponentProps<"a">) {
  return (
    <a
      {...rest}
      href={`#${to.screen}`}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        // A new object each time, so that following a link twice scrolls to its line twice.
        navigate({ ...to });
      }}
    />
  );
}

const ID = /((?<![\w/-])(?:SP-\d+(?:\/A-\d+)?|PLAN-v\d+|[SA]-\d{2,}[a-z]?)(?![\w/-]))/;

/** Text in which each ID that stands for something is a link with a preview. */
export function WithIds({ children }: { children: string }) {
  return children.split(ID).map((part, index) => (index % 2 === 0 ? part : <IdLink key={index} id={part} />));
}

function IdLink({ id }: { id: string }) {
  const target = useRead("resolve", id, useContext(RenderingContext).path ?? null).data;
  if (!target) return id;
  return (
    <TooltipTrigger delay={300} closeDelay={0}>
      <Focusable>
        <Link className="nowrap" to={routeTo(target.path, target.line ?? undefined)}>
          {id}
        </Link>
      </Focusable>
      <Tooltip className="popover preview" offset={6}>
        <strong>{target.title}</strong>
        {target.detail && <small className="detail">{target.detail}</small>}
      </Tooltip>
    </TooltipTrigger>
  );
}
