// The WebAssembly in Chromium against `opt`: a user's first file, and a later one.
import { cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../lib/browser.js";
import { namesInReport } from "../lib/kept-names.js";
import { ensurePackages } from "../lib/packages.js";
import { serve } from "../lib/server.js";
import { root } from "../lib/shell.js";
import { buildWasm } from "../lib/wasm.js";
import { checkAgainstOpt, optCommand } from "./against-opt.js";
import { makeInputs } from "./inputs.js";
import { mebibytes, median, ROUNDS, seconds } from "./measure.js";

const FILES = ["rust.ll", "cpp-x10.ll", "cpp-x50.ll"];
const MUST = { first: 6, later: 9 };

/** How long after opening the page, or after a verdict, the user has chosen a file. */
const CHOOSING_MILLISECONDS = 2000;

/** @type {(folder: string) => Promise<import("./main.js").Row[]>} */
export async function measure(folder) {
  makeInputs(folder);
  ensurePackages();
  await buildWasm("release");
  const siteFolder = mkdtempSync(join(tmpdir(), "whyalive-bench-"));
  writeSite(siteFolder);
  const site = await serve(siteFolder, 0);
  const browser = await launchChromium();
  try {
    const rows = [];
    for (const file of FILES) rows.push(...(await measureFile(browser, site.url, folder, file)));
    return rows;
  } finally {
    await browser.close();
    site.close();
    rmSync(siteFolder, { recursive: true });
  }
}

/** @param {string} folder */
function writeSite(folder) {
  cpSync(join(root, "pkg"), join(folder, "pkg"), { recursive: true });
  for (const file of ["read-file.js", "warm-up.js"]) cpSync(join(root, "web/src/engine", file), join(folder, file));
  cpSync(join(root, "scripts/bench/worker.js"), join(folder, "worker.js"));
  const page = `<!doctype html><title>Benchmark</title><input type="file">
    <script>window.worker = new Worker("worker.js", { type: "module" });</script>`;
  writeFileSync(join(folder, "index.html"), page);
}

async function measureFile(browser, url, folder, file) {
  console.error(`Measuring \`${file}\` in Chromium`);
  const path = join(folder, file);
  const opt = optCommand(path);
  const timedOpt = [...opt, "-disable-output"];
  const optTimes = [];
  const drops = { first: [], later: [] };
  for (let round = 0; round < ROUNDS; round++) {
    optTimes.push(seconds(timedOpt));
    // A new page has a context and a process of its own, so no compiled code is left from the last round.
    const page = await browser.newPage();
    await page.goto(url);
    drops.first.push(await drop(page, path));
    drops.later.push(await drop(page, path));
    if (round === 0) checkAgainstOpt(opt, namesInReport(JSON.parse((await page.evaluate(ask, "report")).report)));
    await page.close();
  }

  const common = {
    bytes: statSync(path).size,
    peer: "`opt`",
    peerSeconds: median(optTimes),
    peerMebibytes: mebibytes(timedOpt),
    mebibytes: drops.first[0].memoryBytes / 2 ** 20,
  };
  return ["first", "later"].map((turn) => ({
    ...common,
    input: `\`${file}\` in Chromium, ${turn} file`,
    seconds: median(drops[turn].map((result) => result.seconds)),
    must: MUST[turn],
  }));
}

async function drop(page, path) {
  await page.locator("input").setInputFiles(path);
  await page.waitForTimeout(CHOOSING_MILLISECONDS);
  return page.evaluate(ask, "verdict");
}

/** Runs in the page: gives the worker's answer about the chosen file, and the time until it has arrived. */
function ask(question) {
  const [file] = document.querySelector("input").files;
  const start = performance.now();
  return new Promise((resolve, reject) => {
    window.worker.onmessage = ({ data }) => resolve({ ...data, seconds: (performance.now() - start) / 1000 });
    window.worker.onerror = ({ message }) => reject(new Error(message));
    window.worker.postMessage({ question, file });
  });
}
