import "./Shell.css";

import { Outlet } from "@tanstack/react-router";
import { useEffect } from "react";
import { useProject } from "../entities/project/context";
import { DeliveryFailure } from "../entities/sharing/dialogs";
import { AccessBanner } from "./AccessBanner";
import { ReadingProgress } from "./ReadingProgress";
import { ScreenAnnouncer } from "./ScreenAnnouncer";
import { Sidebar } from "./Sidebar";
import { Tour } from "./Tour";

export function Shell() {
  const { name } = useProject();
  useEffect(() => {
    document.title = `${name} — Baton`;
  }, [name]);
  return (
    <div className="shell">
      <Sidebar />
      <main>
        <small className="project-on-phone truncate">{name}</small>
        <Tour />
        <AccessBanner />
        <div className="banner">
          <DeliveryFailure />
        </div>
        <ReadingProgress />
        <Outlet />
      </main>
      <ScreenAnnouncer />
    </div>
  );
}
