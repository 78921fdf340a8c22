export type { CallOptions, ClientOptions } from "./caller.js";
export * from "./errors.js";
export { Client } from "./generated/client.js";
export type * from "./generated/types.js";
