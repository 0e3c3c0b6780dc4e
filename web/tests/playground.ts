// Drives the production build in Chromium, as a user would. Every wait is for a state, never for a time.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/lib/browser.js";
import { serve } from "../../scripts/lib/server.js";
import { dist } from "../../scripts/lib/site.js";

const PATIENCE_MILLISECONDS = 60_000;

/** Under a sub-path, so that every test shows that the site can be hosted anywhere. */
export const site = await serve(dist, 0, "/some/sub/path/");

let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  site.close();
});

export const fixture = (path: string) => readFile(fileURLToPath(new URL(path, import.meta.url)));

/**
 * Opens the page in a fresh profile, and a saved page with the network off. The test fails on any script error, policy
 * violation or foreign request.
 */
export async function openPlayground(url = site.url, options: BrowserContextOptions = {}): Promise<Playground> {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, permissions, ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  const isOnDisk = url.startsWith("file:");
  const own = isOnDisk ? [url, "data:", "blob:"] : [new URL(".", url).href, "blob:"];
  if (isOnDisk) await context.setOffline(true);
  context.on("request", (request) => {
    if (!own.some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const playground = new Playground(await context.newPage());
  await playground.page.goto(url);
  await playground.verdict.waitFor();
  return playground;
}

/** Waits until an element's text matches. */
export function expectText(locator: Locator, expected: string | RegExp) {
  return expect.poll(async () => (await locator.allTextContents()).join("\n")).toMatch(expected);
}

export function expectCount(locator: Locator, expected: number) {
  return expect.poll(() => locator.count()).toBe(expected);
}

/** Waits until all of an element is within the part of the screen that `frame` takes. */
export function expectInside(locator: Locator, frame: Locator) {
  async function overhang() {
    const inner = await locator.boundingBox();
    const outer = await frame.boundingBox();
    if (!inner || !outer) return Number.POSITIVE_INFINITY;
    const right = inner.x + inner.width - (outer.x + outer.width);
    const bottom = inner.y + inner.height - (outer.y + outer.height);
    return Math.max(outer.x - inner.x, outer.y - inner.y, right, bottom);
  }
  return expect.poll(overhang).toBeLessThan(1);
}

export class Playground {
  readonly verdict: Locator;
  readonly inspector: Locator;
  readonly subject: Locator;
  readonly findings: Locator;
  readonly editor: Locator;
  readonly panel: Locator;
  readonly toast: Locator;
  readonly options: Locator;
  /** The address of everything that the page and its workers have fetched. */
  readonly requests: string[] = [];

  constructor(readonly page: Page) {
    page.context().on("request", (request) => this.requests.push(request.url()));
    this.verdict = page.locator(".verdict");
    this.inspector = page.locator(".inspector");
    this.subject = page.locator(".subject h3");
    this.findings = page.locator(".pane-findings");
    this.editor = page.locator(".cm-content");
    this.panel = page.locator(".panel");
    this.options = page.getByRole("list", { name: "Options" });
    this.toast = page.locator(".toast:not(.progress)");
  }

  button(name: string | RegExp, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  /** A table of the Compare view. */
  table(name: string): Locator {
    return this.page.getByRole("table", { name, exact: true });
  }

  /** A node of the graph, by its label. */
  node(label: string): Locator {
    return this.page.locator(".canvas .node", { hasText: new RegExp(`^${label}, `) });
  }

  async show(view: string) {
    await this.page.getByRole("tab", { name: view, exact: true }).click();
  }

  async choose(select: string, label: string) {
    await this.page.getByRole("combobox", { name: select, exact: true }).selectOption({ label });
  }

  async openExample(title: string) {
    await this.button("Examples").click();
    await this.page.locator(".menu-item", { hasText: title }).click();
    await expectText(this.page.locator(".example-bar"), title);
  }

  async chooseFromOpenMenu(title: string) {
    await this.button("Open").click();
    await this.button(new RegExp(`^${title}`)).click();
  }

  /** Waits until the files are the current case, which may be before they are analysed. */
  async openFiles(files: Record<string, string | Buffer>) {
    const caseId = () => this.page.evaluate(() => history.state?.caseId);
    const replaced = await caseId();
    await this.pickFiles(() => this.chooseFromOpenMenu("Open files"), files);
    await expect.poll(caseId).not.toBe(replaced);
    await expectCount(this.page.locator(".example-bar"), 0);
  }

  async compareWith(oldFiles: Record<string, string | Buffer>) {
    await this.chooseFromOpenMenu("Compare with");
    await this.pickFiles(() => this.button(/^Choose files/).click(), oldFiles);
  }

  private async pickFiles(openChooser: () => Promise<void>, files: Record<string, string | Buffer>) {
    const chooser = this.page.waitForEvent("filechooser");
    await openChooser();
    const payloads = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    }));
    await (await chooser).setFiles(payloads);
  }

  /** Selects the best match through the palette. */
  async find(text: string) {
    await this.page.keyboard.press("Control+k");
    await this.page.getByRole("combobox", { name: /^Search/ }).fill(text);
    await this.page.keyboard.press("Enter");
    await this.page.getByRole("dialog").waitFor({ state: "detached" });
  }

  /** No analysis starts until the function that this gives is called. */
  async holdBackAnalyses(): Promise<() => Promise<void>> {
    const release = await this.page.evaluateHandle(() => {
      const send = Worker.prototype.postMessage;
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (this: Worker, message: { path?: string[] }, ...rest: unknown[]) {
        const deliver = () => Reflect.apply(send, this, [message, ...rest]);
        if (message.path?.includes("load")) held.push(deliver);
        else deliver();
      };
      return () => {
        Worker.prototype.postMessage = send;
        for (const deliver of held) deliver();
      };
    });
    return () => release.evaluate((run) => run());
  }

  async typeAtEnd(text: string) {
    await this.editor.focus();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  async replaceText(text: string) {
    await this.editor.press("Control+a");
    await this.paste(text);
  }

  /** Pastes into `target`, or else wherever the focus is. */
  async paste(text: string, target?: Locator) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await target?.focus();
    await this.page.keyboard.press("Control+v");
  }

  async keep(glob: string) {
    await this.button(/^Roots/).click();
    await this.page.getByRole("textbox", { name: "Name or glob to keep" }).fill(glob);
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
  }

  /** Another tab of the same browser. */
  async openTab(): Promise<Playground> {
    const tab = new Playground(await this.page.context().newPage());
    await tab.page.goto(site.url);
    return tab;
  }

  /** A tab that starts with a copy of this one's session storage. */
  async duplicateTab(): Promise<Playground> {
    const popup = this.page.waitForEvent("popup");
    await this.page.evaluate(() => void open(location.href));
    return new Playground(await popup);
  }

  /** The permalink in the Share dialog, which must be open. */
  permalink(): Promise<string> {
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  /** What a copy button puts on the clipboard. */
  async copied(name: string): Promise<string> {
    await this.button(name).click();
    await this.button(`${name} (copied)`).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** What a download button saves. */
  async downloaded(name: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.button(name).click();
    return readFile(await (await download).path());
  }
}

/** A log with the module as it was after each pass. */
export function passLog(dumps: Record<string, string>): string {
  const header = (pass: string) => `; *** IR Dump After ${pass} on [module] ***\n; ModuleID = 'a'\n`;
  return Object.entries(dumps)
    .map(([pass, module]) => header(pass) + module)
    .join("");
}

/** A module in which `@main` reaches `@f{length}` through a chain of calls, each with a dead function beside it. */
export function chainModule(length: number): string {
  const links = Array.from(
    { length },
    (_, index) =>
      `define internal void @f${index}() {\n  call void @f${index + 1}()\n  ret void\n}\n` +
      `define internal void @unused${index}() {\n  ret void\n}\n`,
  );
  return `define void @main() {\n  call void @f0()\n  ret void\n}\n${links.join("")}declare void @f${length}()\n`;
}
