import "@fontsource-variable/inter/wght.css";
import "@fontsource/dejavu-mono/latin-400.css";
import "./components/styles/tokens.css";
import "./components/styles/base.css";
import "./components/styles/preferences.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { router } from "./app/router";
import { client, followDisk, identifyCaller, isInBrowser, logFault, read } from "./backend";
import { Join } from "./features/joining/Join";
import { applyTheme } from "./features/settings/theme";

const root = document.getElementById("root");

window.addEventListener("error", ({ error }) => error && logFault(error));
window.addEventListener("unhandledrejection", ({ reason }) => logFault(reason));
applyTheme("system");

// React Aria looks here for the nonce that lets it add its few styles.
const nonce = Object.assign(document.createElement("meta"), { name: "csp-nonce" });
nonce.nonce = document.getElementById("style-nonce")?.nonce ?? "";
document.head.append(nonce);

function show(page: ReactNode): void {
  if (!root) return;
  createRoot(root, { onCaughtError: logFault }).render(
    <StrictMode>
      <QueryClientProvider client={client}>{page}</QueryClientProvider>
    </StrictMode>,
  );
}

if (isInBrowser && location.pathname === "/join") {
  show(<Join />);
} else {
  // Listening first means that no change can fall between a read and its event.
  const start = [followDisk(), isInBrowser ? identifyCaller() : client.prefetchQuery(read("preferences"))];
  void Promise.allSettled(start).then(() => show(<RouterProvider router={router} />));
}
