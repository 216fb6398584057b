import type { Download } from "../bindings";
import { fromBase64 } from "./base64";

/** Has the browser save a file. Its type keeps the browser from showing it as one of Baton's own pages. */
export function saveDownload({ name, base64 }: Download): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([fromBase64(base64)], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
