import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // Mermaid loads each kind of diagram by itself, which a worker can do only as a module.
  worker: { format: "es" },
  build: {
    // The content security policy allows fonts only as files.
    assetsInlineLimit: 0,
    // The page is read from the program itself, so its size costs no download.
    chunkSizeWarningLimit: 1500,
  },
});
