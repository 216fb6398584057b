import "./Shell.css";

import { Outlet } from "@tanstack/react-router";
import { AccessBanner } from "./AccessBanner";
import { ReadingProgress } from "./ReadingProgress";
import { Sidebar } from "./Sidebar";

export function Shell() {
  return (
    <div className="shell">
      <Sidebar />
      <main>
        <AccessBanner />
        <ReadingProgress />
        <Outlet />
      </main>
    </div>
  );
}
