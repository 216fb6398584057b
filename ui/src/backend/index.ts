export type * from "./bindings";
export { commands, memoryFiles } from "./bindings";
export { pathOfProject, projectInAddress } from "./browser/address";
export { requireConnection, useConnection } from "./browser/connection";
export { saveDownload } from "./browser/download";
export { acceptInvitation, lookAtInvitation, signOut } from "./browser/requests";
export { type CommandName, caller, identifyCaller, may } from "./caller";
export {
  asksForTouch,
  hasDialog,
  useDroppedFolder,
  useGitProgress,
  useGitPrompt,
  useMenu,
  useTouchRequest,
} from "./events";
export { asFailure, logFault } from "./failure";
export { catchUp, client, followDisk, read, useRead } from "./queries";
export { isInBrowser } from "./transport";
