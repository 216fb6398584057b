export type * from "./bindings";
export { commands, lookedFor } from "./bindings";
export { asFailure } from "./failure";
export { catchUp, client, followDisk, read, useRead } from "./queries";
