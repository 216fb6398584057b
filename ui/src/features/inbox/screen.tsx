import { createRoute, linkOptions } from "@tanstack/react-router";
import { Inbox as InboxIcon } from "lucide-react";
import { useRead } from "../../backend";
import { text } from "../../components/routing/url";
import { ComposeDialog } from "../../entities/agents/ComposeDialog";
import { usesAny } from "../../entities/project/conventions";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { useWriting } from "../../entities/writing/Writing";
import { Inbox } from "./Inbox";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "inbox",
  validateSearch: ({ item }): { item?: string } => ({ item: text(item) }),
  component: () => <Inbox {...route.useSearch()} />,
});

export const screen: Screen = {
  entry: {
    id: "inbox",
    isOnPhoneBar: true,
    name: "Inbox",
    icon: InboxIcon,
    isShown: usesAny("stage-pass", "sprints", "messages"),
    useBadge: () => useRead("mailboxes").data?.mailboxes[0]?.unread,
  },
  useCommands() {
    const { openDialog } = useWriting();
    return [{ text: "Write to an agent", isSuggested: true, run: () => openDialog(<ComposeDialog />) }];
  },
  linkForFile: ({ role, path }) =>
    role === "message" ? linkOptions({ to: "/inbox", search: { item: path } }) : undefined,
};
