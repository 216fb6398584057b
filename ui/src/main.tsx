import "@fontsource-variable/inter/wght.css";
import "@fontsource/dejavu-mono/latin-400.css";
import "./components/styles/tokens.css";
import "./components/styles/base.css";
import "./components/styles/preferences.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { router } from "./app/router";
import { client, followDisk, logFault, read } from "./backend";
import { applyTheme } from "./features/settings/theme";

const root = document.getElementById("root");

window.addEventListener("error", ({ error }) => error && logFault(error));
window.addEventListener("unhandledrejection", ({ reason }) => logFault(reason));
applyTheme("system");

// Listening first means that no change can fall between a read and its event.
void Promise.allSettled([followDisk(), client.prefetchQuery(read("preferences"))]).then(() => {
  if (!root) return;
  createRoot(root, { onCaughtError: logFault }).render(
    <StrictMode>
      <QueryClientProvider client={client}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </StrictMode>,
  );
});
