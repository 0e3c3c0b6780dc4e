// `npm run build`: writes the static site to dist/ and the WebAssembly package to pkg/.
import { main } from "./lib/shell.js";
import { buildSite } from "./lib/site.js";

// `npm start` passes this flag while it serves a draft.
await main(() => buildSite({ isServed: process.argv.includes("--served") }));
