import "@fontsource-variable/inter/wght.css";
import "./components/styles/tokens.css";
import "./components/styles/base.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { ErrorBoundary } from "./app/ErrorBoundary";
import { client, followDisk } from "./backend";

const root = document.getElementById("root");

// Listening first means that no change can fall between a read and its event.
void followDisk().finally(() => {
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={client}>
        <ErrorBoundary>
          <App />
        </ErrorBoundary>
      </QueryClientProvider>
    </StrictMode>,
  );
});
