// The entry point for Node, which can read the WebAssembly itself: there is no `init` to wait for.
import { readFileSync } from "node:fs";
import { initSync } from "./whyalive.js";

initSync({ module: readFileSync(new URL("./whyalive_bg.wasm", import.meta.url)) });

export * from "./whyalive.js";
export { default } from "./whyalive.js";
