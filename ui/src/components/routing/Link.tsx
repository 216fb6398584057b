import { createLink, type LinkComponent } from "@tanstack/react-router";
import type { ComponentProps } from "react";

function Anchor(props: ComponentProps<"a">) {
  return <a draggable={false} {...props} />;
}

const RouterLink = createLink(Anchor);

/** An anchor whose target is checked against the routes. It is `aria-current` only on exactly that target. */
export const Link: LinkComponent<typeof Anchor> = (props) => (
  // Without `activeProps` the router adds a class, and a link with any class has no underline.
  <RouterLink activeOptions={{ exact: true }} activeProps={{}} {...props} />
);
