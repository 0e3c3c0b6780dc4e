// `npm run dev`: an incremental WebAssembly build, then a server that reloads the page as it is edited.
import { ensurePackages, runPackage } from "./lib/packages.js";
import { main } from "./lib/shell.js";
import { buildWasm } from "./lib/wasm.js";

await main(async () => {
  ensurePackages();
  await buildWasm("quick");
  runPackage("vite", "vite", process.argv.slice(2));
});
