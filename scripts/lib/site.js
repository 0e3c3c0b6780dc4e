// Builds dist/, the static site, and measures what it takes to start.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { ensurePackages, runPackage } from "./packages.js";
import { root } from "./shell.js";
import { filesIn, isDone, perform } from "./stamps.js";
import { buildBothModules, buildWasm, MODULE_SOURCES } from "./wasm.js";

export const dist = join(root, "dist");

/** The most that the browser may fetch, gzipped, before the first example's graph is drawn. */
export const START_UP_BUDGET = 1_000_000;

const DRAFT_MODULE = { name: "draft", reads: MODULE_SOURCES, writes: ["pkg"] };
const OPTIMISED_MODULES = { name: "optimised", reads: MODULE_SOURCES, writes: ["pkg"] };
const PAGE_SOURCES = ["package-lock.json", "pkg", "scripts/lib", "vite.config.js", "web"];
const PAGE = { name: "page", reads: PAGE_SOURCES, writes: ["dist"] };

/**
 * Installs what is missing, then builds the optimised WebAssembly and the page.
 * @param {{ isServed?: boolean }} options If the site is being served, an open tab may still ask for its old files.
 */
export async function buildSite({ isServed = false } = {}) {
  ensurePackages();
  await perform(OPTIMISED_MODULES, buildBothModules);
  await perform(PAGE, () => buildPage(isServed));
  if (!isServed) printSizes();
}

export function isSiteOptimised() {
  return isDone(OPTIMISED_MODULES);
}

/** Does the least that gives a page of the present sources. */
export async function buildSiteSoon() {
  if (!isSiteOptimised() && !isDone(DRAFT_MODULE)) {
    console.error("Compiling a draft of the WebAssembly, to serve the page soon.");
    await perform(DRAFT_MODULE, () => buildWasm("draft"));
  }
  ensurePackages();
  if (!isDone(PAGE)) await perform(PAGE, () => buildPage(false));
}

function buildPage(keepsOldFiles) {
  const built = mkdtempSync(join(tmpdir(), "whyalive-site-"));
  try {
    runPackage("vite", "vite", ["build", "--logLevel", "warn", "--outDir", built]);
    publish(built, keepsOldFiles);
  } finally {
    rmSync(built, { recursive: true, force: true });
  }
}

/** At every moment dist/ is a whole site: each file arrives by a rename, and the one that names the others comes last. */
function publish(built, keepsOldFiles) {
  const files = filesIn(built);
  const unfinished = join(dist, ".unfinished");
  for (const file of [...files.filter((name) => name !== "index.html"), "index.html"]) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    copyFileSync(join(built, file), unfinished);
    renameSync(unfinished, join(dist, file));
  }
  if (keepsOldFiles) return;
  for (const file of filesIn(dist)) {
    if (!files.includes(file)) rmSync(join(dist, file));
  }
}

/** Everything under assets/ is fetched at start-up; what is under on-demand/ is not. */
function printSizes() {
  const files = ["index.html", ...filesIn(join(dist, "assets")).map((name) => `assets/${name}`)];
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
