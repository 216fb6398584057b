import "./Shell.css";

import { Outlet } from "@tanstack/react-router";
import { AccessBanner } from "./AccessBanner";
import { ReadingProgress } from "./ReadingProgress";
import { ScreenAnnouncer } from "./ScreenAnnouncer";
import { Sidebar } from "./Sidebar";
import { Tour } from "./Tour";

export function Shell() {
  return (
    <div className="shell">
      <Sidebar />
      <main>
        <Tour />
        <AccessBanner />
        <ReadingProgress />
        <Outlet />
      </main>
      <ScreenAnnouncer />
    </div>
  );
}
