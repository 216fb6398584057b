import type { ComponentProps } from "react";
import { navigate, type Route } from "./route";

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

/** Text in which each stage-plan's ID is a link. */
export function WithIds({ children }: { children: string }) {
  return children.split(/((?<![\w/-])SP-\d+(?![\w/-]))/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <Link key={index} to={{ screen: "stage-plan", target: part }}>
        {part}
      </Link>
    ),
  );
}
