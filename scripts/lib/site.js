// Builds dist/, the static site, and measures what it takes to start.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ensurePackages, runPackage } from "./packages.js";
import { root } from "./shell.js";
import { buildBothModules } from "./wasm.js";

export const dist = join(root, "dist");

/** The most that the browser may fetch, gzipped, before the first example's graph is drawn. */
export const START_UP_BUDGET = 1_000_000;

/** Installs what is missing, then builds the WebAssembly and the page. */
export async function buildSite() {
  ensurePackages();
  await buildBothModules();
  runPackage("vite", "vite", ["build", "--logLevel", "warn"]);
  printSizes();
}

/** Everything under assets/ is fetched at start-up; what is under on-demand/ is not. */
function printSizes() {
  const files = ["index.html", ...readdirSync(join(dist, "assets")).map((name) => `assets/${name}`)];
  const row = (name, bytes) => console.log(`  ${(bytes / 1000).toFixed(1).padStart(7)} kB  ${name}`);
  console.log("\nFetched before the first graph is drawn, gzipped:");
  let total = 0;
  for (const file of files) {
    const bytes = gzipSync(readFileSync(join(dist, file)), { level: 9 }).length;
    total += bytes;
    row(file, bytes);
  }
  row(`in all, of a budget of ${START_UP_BUDGET / 1000} kB\n`, total);
}
