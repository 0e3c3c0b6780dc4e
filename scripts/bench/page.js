// `npm run bench:page -- FILE...`: how the built page responds to each large input, in headless Chromium.
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { launchChromium } from "../lib/browser.js";
import { serve } from "../lib/server.js";
import { Failure, main } from "../lib/shell.js";
import { dist } from "../lib/site.js";

const SAMPLES = 9;
const PATIENCE_MILLISECONDS = 180_000;

await main(async () => {
  const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? ".", file));
  if (files.length === 0) throw new Failure("Name the inputs to open: npm run bench:page -- FILE...");
  if (!existsSync(dist)) throw new Failure("There is no built page. Run `npm run build` first.");
  const site = await serve(dist, 0);
  const browser = await launchChromium();
  try {
    for (const file of files) {
      console.log(`\n${basename(file)}`);
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      await page.addInitScript(installStopwatch);
      await page.goto(site.url);
      await page.locator(".canvas .node").first().waitFor();
      if (await measureOpening(page, file)) await measureAnswers(page);
      await page.close();
    }
  } finally {
    await browser.close();
    site.close();
  }
});

function report(what, text) {
  console.log(`  ${what.padEnd(34)}${text}`);
}

function reportTimes(what, times) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  report(what, `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`);
}

/** Runs in the page: times are taken there, so that the driver's round trips are not in them. */
function installStopwatch() {
  /** Resolves with the time of the first frame that is painted after `isDone` holds. */
  window.painted = (isDone) =>
    new Promise((resolve) => {
      const check = () => (isDone() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(check));
      requestAnimationFrame(check);
    });
  window.textOf = (selector) => document.querySelector(selector)?.textContent;
}

/** Returns whether the file was accepted. */
async function measureOpening(page, file) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open files" }).click();
  const opening = page.evaluate(async () => {
    const [verdict, graph] = [textOf(".verdict"), textOf(".canvas")];
    let [longestTask, hadBar] = [0, false];
    new PerformanceObserver((tasks) => {
      longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
    const refusal = () => textOf(".banner-error .failure-text") ?? textOf(".toast-error");
    const isNew = (selector, old) => ![undefined, old].includes(textOf(selector)) || refusal();

    const start = await painted(() => !textOf(".example-bar") || refusal());
    const analysed = await painted(() => {
      hadBar ||= document.querySelector("progress") !== null;
      return isNew(".verdict", verdict);
    });
    const drawn = await painted(() => isNew(".canvas", graph));
    return { verdict: analysed - start, graph: drawn - analysed, longestTask, hadBar, refusal: refusal() };
  });
  await (await chooser).setFiles(file);
  const { verdict, graph, longestTask, hadBar, refusal } = await opening;
  if (refusal) {
    report("refused", `in ${Math.round(verdict)} ms: ${refusal}`);
    return false;
  }
  report("verdict", (await page.locator(".count").allTextContents()).join(", "));
  report("from the file to the verdict", `${Math.round(verdict)} ms, ${hadBar ? "with" : "without"} a progress bar`);
  report("from there to the first graph", `${Math.round(graph)} ms`);
  report("longest block of the main thread", longestTask ? `${Math.round(longestTask)} ms` : "under 50 ms");
  return true;
}

/** Searches the palette for symbols from all over the table, selects each, and waits for its graph. */
async function measureAnswers(page) {
  await page.getByRole("tab", { name: "Symbols" }).click();
  await page.locator(".paged-row").first().waitFor();
  const names = await page.evaluate(async (samples) => {
    const list = document.querySelector(".table .paged-list");
    const found = new Set();
    for (let sample = 1; sample <= samples; sample++) {
      const before = list.textContent;
      list.scrollTop = (list.scrollHeight * sample) / (samples + 1);
      const deadline = performance.now() + 2000;
      await painted(() => list.textContent !== before || performance.now() > deadline);
      found.add(list.querySelector(".name").title);
    }
    return [...found];
  }, SAMPLES);

  const times = { table: [], palette: [], selection: [], graph: [] };
  for (const name of names) times.table.push(await page.evaluate(timeSearch, [".table input", ".paged-list", name]));
  await page.getByRole("tab", { name: "Graph" }).click();
  await page.locator(".canvas .node").first().waitFor({ state: "attached" });
  for (const name of names) {
    await page.keyboard.press("Control+k");
    await page.locator(".palette-list").waitFor();
    times.palette.push(await page.evaluate(timeSearch, [".palette-field input", ".palette-list", name]));
    const { selection, graph } = await page.evaluate(timeSelection);
    times.selection.push(selection);
    times.graph.push(graph);
  }
  reportTimes("search in the table", times.table);
  reportTimes("search in the palette", times.palette);
  reportTimes("selection, to its explanation", times.selection);
  reportTimes("selection, to its graph", times.graph);
}

/** Runs in the page: from typing until the rows have been replaced by matches. */
async function timeSearch([fieldSelector, listSelector, text]) {
  const field = document.querySelector(fieldSelector);
  const start = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  const matches = () => [...document.querySelectorAll(`${listSelector} .name`)].some(({ title }) => title === text);
  return (await painted(matches)) - start;
}

/** Runs in the page: from a click on the palette's best match until the inspector, then the graph, show it. */
async function timeSelection() {
  const match = document.querySelector(".palette-list .name");
  const [subject, node] = [textOf(".inspector"), document.querySelector(".canvas .selected")];
  const start = performance.now();
  match.click();
  const explained = await painted(() => textOf(".subject") && textOf(".inspector") !== subject);
  const drawn = await painted(() => {
    const selected = document.querySelector(".canvas .selected");
    return selected && selected !== node && document.querySelector(".graph-stage[aria-busy=false]");
  });
  return { selection: explained - start, graph: drawn - start };
}
