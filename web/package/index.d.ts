export * from "./whyalive.js";
export { default } from "./whyalive.js";
export type * from "./wire.js";
