import * as approvals from "../features/approvals/screen";
import * as artifacts from "../features/artifacts/screen";
import * as board from "../features/board/screen";
import * as changes from "../features/changes/screen";
import * as documents from "../features/documents/screen";
import * as exporting from "../features/export/screen";
import * as help from "../features/help/screen";
import * as inbox from "../features/inbox/screen";
import * as items from "../features/items/screen";
import * as memory from "../features/memory/screen";
import * as overview from "../features/overview/screen";
import * as plans from "../features/plans/screen";
import * as rules from "../features/rules/screen";
import * as runs from "../features/runs/screen";
import * as settings from "../features/settings/screen";
import * as sprints from "../features/sprints/screen";
import * as stagePlans from "../features/stage-plans/screen";
import * as sync from "../features/sync/screen";
import * as timeline from "../features/timeline/screen";

/** Every screen, in the sidebar's order. The first one that has a link for a file shows that file. */
export const SCREENS = [
  overview,
  board,
  stagePlans,
  items,
  changes,
  runs,
  plans,
  artifacts,
  approvals,
  inbox,
  sprints,
  memory,
  timeline,
  rules,
  exporting,
  sync,
  help,
  settings,
  documents,
] as const;

/** A route has no `to` until the router exists, so each entry keeps its whole route. */
export const ENTRIES = SCREENS.flatMap(({ route, screen: { entry } }) => (entry ? { ...entry, route } : []));
