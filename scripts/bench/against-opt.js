// `npm run bench [-- FOLDER]`: whyalive against `opt-22`, natively and in Chromium.
// Inputs that FOLDER (by default target/bench) lacks are made there.
import { cpSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromCaller } from "../lib/arguments.js";
import { launchChromium } from "../lib/browser.js";
import { describeDifference, namesInModule, namesInReport } from "../lib/kept-names.js";
import { ensurePackages } from "../lib/packages.js";
import { serve } from "../lib/server.js";
import { Failure, main, root } from "../lib/shell.js";
import { buildWasm } from "../lib/wasm.js";
import { makeInputs } from "./inputs.js";
import { buildCommand, complete, machine, mebibytes, median, printTable, requirePrograms, seconds } from "./measure.js";

const ROUNDS = 7;
const CASES = [
  ...["cpp-g.ll", "rust.ll", "cpp-x10.ll", "cpp-x50.ll"].map((file) => ({ file, inBrowser: true })),
  ...["rust.bc", "cpp-x10.bc", "cpp-x50.bc"].map((file) => ({ file })),
  { file: "cpp-x50.bc", keep: "main.c1" },
];

await main(async () => {
  requirePrograms(["opt-22", "llvm-as-22", "llvm-link-22", "clang++-22", "time"], "llvm-22 clang-22 time");
  const folder = process.argv[2] ? fromCaller(process.argv[2]) : join(root, "target/bench");
  makeInputs(folder);
  const whyalive = buildCommand();
  ensurePackages();
  buildWasm("release");

  const chromium = await openChromium(folder);
  const rows = [];
  try {
    for (const work of CASES) rows.push(...(await measure(work, folder, whyalive, chromium)));
  } finally {
    await chromium.close();
  }
  console.log(`\nMedians of ${ROUNDS} rounds, taken in turn, on ${machine()}. Every answer agrees with opt's.\n`);
  printTable(["Input", "Size", "Where", "opt-22", "whyalive", "Times as fast", "opt's memory", "whyalive's"], rows);
});

async function measure({ file, keep, inBrowser }, folder, whyalive, chromium) {
  const path = join(folder, file);
  const passes = keep
    ? ["-passes=internalize,globaldce", `-internalize-public-api-list=${keep}`]
    : ["-passes=globaldce"];
  const opt = ["opt-22", ...passes, "-disable-verify", path];
  const theirs = [...opt, "-disable-output"];
  const ours = [whyalive, "report", path, ...(keep ? ["--keep", keep] : [])];
  const name = keep ? `\`${file} --keep ${keep}\`` : `\`${file}\``;
  console.error(`Measuring ${name}`);
  const counts = checkAgreement(file, opt, ours);

  const times = { opt: [], native: [], cold: [], warm: [] };
  let browserMemory = 0;
  for (let round = 0; round < ROUNDS; round++) {
    times.opt.push(seconds(theirs));
    times.native.push(seconds(ours));
    if (!inBrowser) continue;
    const answer = await chromium.analyse(file);
    if (["alive", "removed", "retained"].some((count) => answer.counts[count] !== counts[count])) {
      throw new Failure(`The browser's verdict on ${file} is not the command's.`);
    }
    times.cold.push(answer.cold);
    times.warm.push(answer.warm);
    browserMemory = answer.memoryBytes / 2 ** 20;
  }

  const base = median(times.opt);
  const baseMemory = mebibytes(theirs);
  const row = (where, time, memory) => [
    name,
    `${(statSync(path).size / 1e6).toFixed(1)} MB`,
    where,
    `${Math.round(base * 1000)} ms`,
    `${Math.round(time * 1000)} ms`,
    (base / time).toFixed(1),
    `${Math.round(baseMemory)} MiB`,
    `${Math.round(memory)} MiB (${Math.round((100 * memory) / baseMemory)}%)`,
  ];
  const native = row("native", median(times.native), mebibytes(ours));
  const inChromium = (state) => row(`Chromium, ${state}`, median(times[state]), browserMemory);
  return inBrowser ? [native, inChromium("cold"), inChromium("warm")] : [native];
}

/** Compares the symbols and types that each keeps, and gives whyalive's counts. */
function checkAgreement(file, opt, ours) {
  const printed = complete([...opt, "-S"]).stdout;
  const report = JSON.parse(complete([...ours, "--json"]).stdout);
  const difference = describeDifference(namesInModule(printed), namesInReport(report));
  if (difference) throw new Failure(`On ${file}, ${difference}.`);
  return report.counts;
}

async function openChromium(inputs) {
  const folder = mkdtempSync(join(tmpdir(), "whyalive-bench-"));
  cpSync(join(root, "pkg"), join(folder, "pkg"), { recursive: true });
  cpSync(join(root, "scripts/bench/worker.js"), join(folder, "worker.js"));
  symlinkSync(inputs, join(folder, "inputs"));
  writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
  const site = await serve(folder, 0);
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(site.url);
  const inWorker = (url) =>
    new Promise((resolve, reject) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.onmessage = ({ data }) => {
        worker.terminate();
        resolve(data);
      };
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(url);
    });
  return {
    analyse: (file) => page.evaluate(inWorker, `inputs/${file}`),
    async close() {
      await browser.close();
      site.close();
      rmSync(folder, { recursive: true });
    },
  };
}
