import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { NEW_BUILD, OLD_BUILD } from "./command";
import { expectText, openPlayground, site } from "./playground";

async function expectAccessible(page: Page, where: string) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${where}: ${id}: ${html}`))).toEqual([]);
}

/** Each view, with something in it that shows that it has been drawn. */
const VIEWS = {
  Symbols: ".paged-row",
  Types: ".paged-row",
  Size: ".tile",
  Cuts: ".frees",
  Output: ".diff-line",
  Graph: ".canvas .node",
};

test.each(["light", "dark"] as const)("axe-core finds nothing serious in the %s theme", async (colorScheme) => {
  const app = await openPlayground(site.url, { colorScheme, reducedMotion: "reduce" });
  const { page } = app;
  for (const [view, content] of Object.entries(VIEWS)) {
    await app.show(view);
    await app.panel.locator(content).first().waitFor();
    await expectAccessible(page, view);
  }
  for (const control of ["Rules", "Legend", "Share", /^Search symbols/]) {
    await app.button(control).click();
    await expectAccessible(page, String(control));
    await page.keyboard.press("Escape");
  }

  await app.openExample("One error message");
  await page.locator(".object-row[aria-current=true]").waitFor();
  await app.button("Linker").click();
  await expectAccessible(page, "machine code");
  await page.keyboard.press("Escape");

  await app.openExample("A Decl freed");
  await app.button("Before the fix").click();
  await expectText(app.findings, "dangling-reference");
  await app.button("Step through").click();
  await page.locator(".stepper").waitFor();
  await expectAccessible(page, "stepping");
  await app.show("Values");
  await app.editor.getByText("true", { exact: true }).first().dblclick();
  await page.keyboard.insertText("maybe");
  await page.getByRole("alert").waitFor();
  await expectAccessible(page, "an error");
});

test.each([
  ["light", 1440],
  ["dark", 400],
] as const)("a comparison is made by keyboard and passes axe-core, %s at %d px", async (colorScheme, width) => {
  const app = await openPlayground(site.url, { colorScheme, viewport: { width, height: 800 } });
  const { page } = app;
  await app.openFiles({ "old.ll": OLD_BUILD });
  await app.openFiles({ "new.ll": NEW_BUILD });
  await app.find("compare with");
  await app.button(/^The previous input/).focus();
  await expectAccessible(page, "choosing the old side");
  await page.keyboard.press("Enter");
  await app.table("Added").waitFor();
  await expectAccessible(page, "a comparison");
  expect(await page.evaluate(() => document.activeElement?.closest(".pane-result") !== null)).toBe(true);
  expect(await page.locator(".compare").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
  await app.button("Share").click();
  await app.button("Save as a web page").waitFor();
  await expectAccessible(page, "sharing a comparison");
});

test("the keyboard reaches nodes, tabs, rules and splitters", async () => {
  const app = await openPlayground();
  const { page } = app;
  await app.node("describe").focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await expectText(app.subject, /^(?!describe)/);

  await page.getByRole("tab", { name: "Graph" }).press("ArrowRight");
  await page.getByRole("listbox", { name: "List of symbols" }).waitFor();

  await app.find("switch off rule comdat");
  await expectText(page.locator(".header-settings"), "Rules1");

  const width = async () => (await page.locator(".pane-input").boundingBox())?.width ?? Number.NaN;
  const before = await width();
  await page.getByRole("separator", { name: "Width of the input" }).press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before);
});

test("at 400 px every pane is usable and nothing sticks out", async () => {
  const app = await openPlayground(site.url, { viewport: { width: 400, height: 800 } });
  const { page } = app;
  await app.node("vtable").click();
  const contents = { "Why vtable": app.inspector, Input: app.editor, Findings: app.findings, Result: app.panel };
  for (const [pane, content] of Object.entries(contents)) {
    await app.button(pane, page.getByRole("navigation", { name: "Panes" })).click();
    await content.waitFor();
    expect(await page.locator(".app").evaluate(({ scrollWidth }) => scrollWidth)).toBe(400);
    await expectAccessible(page, pane);
  }
});
