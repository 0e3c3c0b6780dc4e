// `npm run dev`: an incremental WebAssembly build, then a server that reloads the page as it is edited.
import { ensurePackages, runPackage } from "./lib/packages.js";
import { main } from "./lib/shell.js";
import { buildWasm } from "./lib/wasm.js";

await main(() => {
  ensurePackages();
  // Both are the full module here, so that one compilation serves.
  for (const name of ["whyalive", "small"]) buildWasm("quick", name);
  runPackage("vite", "vite", process.argv.slice(2));
});
