// Playwright only drives its own build of Firefox, so these tests use Puppeteer.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, launch, type Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findFirefox } from "../../scripts/lib/browser.js";
import { serve } from "../../scripts/lib/server.js";
import { dist } from "../../scripts/lib/site.js";
import { folderWith, NEW_BUILD, OLD_BUILD, onDisk, savedByCommand } from "./command";

const executablePath = findFirefox();
if (!executablePath) console.warn("Firefox is not installed, so its tests do not run.");

let browser: Browser;
let downloads: string;

/** Each port is an origin with storage of its own, so a test starts without a draft. */
async function freshSite(): Promise<string> {
  const site = await serve(dist, 0);
  onTestFinished(site.close);
  return site.url;
}

async function openTab(url: string, drawn = ".canvas .node"): Promise<Page> {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(url);
  await page.waitForSelector(drawn);
  return page;
}

function expectText(page: Page, selector: string, expected: string | RegExp) {
  return expect.poll(() => page.$eval(selector, ({ textContent }) => textContent)).toMatch(expected);
}

function click(page: Page, label: string): Promise<void> {
  return page.locator(`button::-p-text(${label})`).click();
}

async function typeAtStart(page: Page, text: string): Promise<void> {
  await page.bringToFront();
  await (await page.waitForSelector(">>> .cm-line"))?.click();
  await page.keyboard.press("Home");
  await page.keyboard.type(text);
}

async function copied(page: Page, label: string): Promise<string> {
  await click(page, label);
  await expectText(page, "dialog", `${label} (copied)`);
  return page.evaluate(() => navigator.clipboard.readText());
}

describe.runIf(executablePath)("Firefox", () => {
  beforeAll(async () => {
    downloads = mkdtempSync(join(tmpdir(), "whyalive-downloads-"));
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      // Reading the clipboard would otherwise wait for a click on a prompt.
      "dom.events.testing.asyncClipboard": true,
      // This cuts off all but loopback, where only the tests that start a site have one.
      "network.dns.disabled": true,
    };
    browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 120_000 });
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(downloads, { recursive: true });
  });

  test("draws the graph, explains a node and follows typing", async () => {
    const page = await openTab(await freshSite());
    await page.locator(".canvas .node.is-removed").click();
    await expectText(page, ".subject", /^cache.*removed/);
    await typeAtStart(page, "@typed = global ptr @cache ");
    await expectText(page, ".subject", /^cache.*alive/);
  });

  test("gives each of two tabs its own text back", async () => {
    const url = await freshSite();
    const first = await openTab(url);
    const second = await openTab(url);
    await typeAtStart(first, "@one = global i8 0 ");
    await expectText(first, ".verdict", "7 alive3 removed");
    await typeAtStart(second, "@two = internal global i8 0 ");
    await expectText(second, ".verdict", "6 alive4 removed");
    await first.bringToFront();
    await first.reload();
    await expectText(first, ".verdict", "7 alive3 removed");
  });

  test("copies a permalink and Markdown, and opens the permalink", async () => {
    const url = await freshSite();
    const page = await openTab(url);
    await typeAtStart(page, "@typed = global i8 0 ");
    await expectText(page, ".verdict", "7 alive");
    await click(page, "Share");
    expect(await copied(page, "Copy Markdown for a bug report")).toMatch(/7 alive.*Open in the playground/s);
    const permalink = await copied(page, "Copy link");

    const otherUrl = await freshSite();
    const opened = await openTab(permalink.replace(url, otherUrl));
    await expectText(opened, ".verdict", "7 alive");
    expect(await opened.evaluate(() => location.href)).toBe(otherUrl);
  });

  test("opens a saved page of machine code on its selection and cuts, and saves it again", async () => {
    const folder = folderWith({ "link.tar": readFileSync(new URL("../examples/firmware.tar", import.meta.url)) });
    const first = await openTab(savedByCommand(folder, "link.tar"));
    await first.locator('::-p-xpath(//*[local-name()="text" and .="print"])').click();
    await first.locator('button[aria-label="Cut the reference from uart_handler to print"]').click();
    await expectText(first, ".subject", /^print.*removed/);
    await click(first, "Share");
    await click(first, "Save as a web page");
    const saved = join(downloads, "link.tar.html");
    await expect.poll(() => readFileSync(saved, "utf8").endsWith("</html>")).toBe(true);

    const second = await openTab(onDisk(readFileSync(saved)));
    await expectText(second, ".subject", /^print.*removed/);
  });

  test("opens a saved comparison of IR, which can be edited and keeps names as text", async () => {
    const folder = folderWith({ "old.ll": OLD_BUILD, "new.ll": `${NEW_BUILD}@"</script><b>" = global i8 0\n` });
    const page = await openTab(savedByCommand(folder, "old.ll --vs new.ll"), "table");
    await expectText(page, "table[aria-label=Added]", /3 symbols.*<\/script><b>/);
    await typeAtStart(page, "@typed = global i8 0 ");
    await expectText(page, "table[aria-label=Added]", /4 symbols.*typed/);
  });

  test("downloads the case, the report and the pictures", async () => {
    const page = await openTab(await freshSite());
    await click(page, "Share");
    const files: [string, string, RegExp][] = [
      ["Save a file that opens here", "tour.whyalive", /^http.*#v1:/],
      ["JSON report", "tour.report.json", /"name": "@ping"/],
      ["PNG", "tour.png", /^.PNG/],
      ["SVG", "tour.svg", /^<svg xmlns.*>describe<\/text>/s],
    ];
    for (const [label, name, content] of files) {
      await click(page, label);
      await expect.poll(() => readFileSync(join(downloads, name), "latin1")).toMatch(content);
    }
  });
});
