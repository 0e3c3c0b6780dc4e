// Playwright only drives its own build of Firefox, so this test uses Puppeteer.
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { findFirefox } from "../../scripts/lib/browser.js";
import { serve } from "../../scripts/lib/server.js";
import { dist } from "../../scripts/lib/site.js";

const executablePath = findFirefox();
if (!executablePath) console.warn("Firefox is not installed, so its smoke test does not run.");

test.runIf(executablePath)("Firefox draws the graph, explains a node and follows typing", async () => {
  const site = await serve(dist, 0);
  onTestFinished(site.close);
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(site.url);
  const text = (selector: string) => page.$eval(selector, ({ textContent }) => textContent);

  await page.locator(".canvas .node.is-removed").click();
  await expect.poll(() => text(".subject")).toMatch(/^cache.*removed/);

  await (await page.waitForSelector(">>> .cm-line"))?.click();
  await page.keyboard.press("Home");
  await page.keyboard.type("@typed = global ptr @cache ");
  await expect.poll(() => text(".subject")).toMatch(/^cache.*alive/);
});
