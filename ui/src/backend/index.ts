export type * from "./bindings";
export { commands, memoryFiles } from "./bindings";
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
