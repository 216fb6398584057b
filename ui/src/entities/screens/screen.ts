import { createRootRoute, type NavigateOptions } from "@tanstack/react-router";
import type { LucideIcon } from "lucide-react";
import type { CommandName, ItemKey, View } from "../../backend";
import type { OpenProject } from "../project/context";

/** The parent of every screen's route. `app` gives it its component. */
export const rootRoute = createRootRoute();

/**
 * How a screen joins the app. Its `screen.tsx` exports this beside its `route`. They are two exports because
 * the type of every link is inferred from the routes, so a route's own type cannot depend on a link.
 */
export interface Screen {
  /** Gives it a place in the sidebar, and a "Go to" command in the palette. */
  entry?: NavigationEntry;
  /** The ID of the entry that is current while this screen shows, if it has none of its own. */
  partOf?: string;
  /** What it adds to the palette. This runs only while the palette is open. */
  useCommands?(typed: string): Command[];
  /** Where a link to this file leads, if this screen is the one to show it. */
  linkForFile?(
    file: View,
    line?: number,
    item?: ItemKey,
  ): NavigateOptions | undefined | Promise<NavigateOptions | undefined>;
}

export interface NavigationEntry {
  /** Its `data-nav`, and its choice in the native menu if it has one. */
  id: string;
  name: string;
  /** The beginning of `name`, which is all that a narrow sidebar has room for. */
  shortName?: string;
  icon: LucideIcon;
  /** What the tour says about it. The sidebar shows that too, when you point at it. */
  tour?: string;
  /** It is a small button at the foot of the sidebar. */
  isInFooter?: boolean;
  /** It has a place in the bar at the foot of a phone. */
  isOnPhoneBar?: boolean;
  /** Without this, the sidebar always shows it. */
  isShown?(project: OpenProject): boolean;
  /** How many things on it need the reader. */
  useBadge?(): number | undefined;
}

export interface Command {
  text: string;
  /** Has to be typed first, so that searching for a card and pressing Enter never moves it. */
  verb?: string;
  /** Further words that find it, and are not shown. */
  keywords?: string;
  /** It comes first, and so is offered before anything is typed. */
  isSuggested?: boolean;
  /** It is left out for somebody who may not call this. */
  needs?: CommandName;
  run(): void;
}
