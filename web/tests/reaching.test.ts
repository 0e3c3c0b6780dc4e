// Whatever the page mentions can be got at, by pointer and by keyboard, on a wide and on a narrow screen.
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { chainModule, expectCount, expectInside, expectText, openPlayground, site } from "./playground";

const NARROW = { viewport: { width: 400, height: 800 } };

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

function expectFocusIn(region: Locator) {
  return expect.poll(() => region.evaluate((element) => element.contains(document.activeElement))).toBe(true);
}

test("the steps that a long chain leaves out open", async () => {
  const app = await openPlayground();
  await app.openFiles({ "chain.ll": chainModule(200) });
  await expectText(app.verdict, "200 removed");
  await app.find("f200");
  await app.button("141 steps left out").click();
  await expectCount(app.page.locator(".chain > li"), 202);
});

test("the nodes that a fold opens are on screen", async () => {
  const app = await openPlayground();
  const calls = times(300, (index) => `call void @callee${index}()\n`).join("");
  const declarations = times(300, (index) => `declare void @callee${index}()\n`).join("");
  await app.openFiles({ "wide.ll": `define void @main() {\n${calls}ret void\n}\n${declarations}` });
  const fold = app.page.locator(".canvas .node-fold");
  await fold.waitFor({ state: "attached" });
  const nodes = app.page.locator(".canvas .node-function");
  const before = await nodes.allTextContents();
  await fold.press("Enter");
  await expect.poll(() => nodes.count()).toBeGreaterThan(before.length);
  for (const node of await nodes.all()) {
    if (!before.includes((await node.textContent()) ?? "")) await expectInside(node, app.page.locator(".canvas"));
  }
});

test("the file tabs scroll to the file of the selection", async () => {
  const app = await openPlayground();
  await app.openFiles(Object.fromEntries(times(20, (index) => [`module${index}.ll`, `@g${index} = global i8 0\n`])));
  await expectText(app.verdict, "20 alive");
  await app.find("g19");
  await expectInside(
    app.page.getByRole("tab", { name: "module19.ll" }),
    app.page.getByRole("tablist", { name: "Files" }),
  );
});

test("at 400 px the input pane shows an error, and the switch says that there is one", async () => {
  const app = await openPlayground(site.url, NARROW);
  await app.button("Input").click();
  await app.typeAtEnd("@broken = global i32 ) 0\n@next = global i32 0\n");
  await app.button("Input (error)").waitFor();
  await app.button(/^tour\.ll:44:/, app.page.getByRole("region", { name: "Input" })).waitFor();
});

test("the graph is exported from the Why pane at 400 px, and from another view", async () => {
  const app = await openPlayground(site.url, NARROW);
  await app.node("vtable").click();
  await app.button("Why vtable").click();
  await app.button("Share").click();
  expect(String(await app.downloaded("SVG"))).toMatch(/^<svg xmlns.*>describe<\/text>/s);
  await app.page.keyboard.press("Escape");
  await app.find("Show Symbols");
  await app.button("Share").click();
  expect(String(await app.downloaded("SVG"))).toMatch(/^<svg xmlns.*>describe<\/text>/s);
});

test.each([1440, 1000])("at %i px a message covers no pane", async (width) => {
  const app = await openPlayground(site.url, { viewport: { width, height: 900 } });
  await app.page.clock.install();
  await app.openExample("A Decl freed");
  await app.page.clock.pauseAt(await app.page.evaluate("Date.now() + 1000"));
  const toast = await app.toast.boundingBox();
  const panes = await app.page.locator(".panes").boundingBox();
  if (!toast || !panes) throw new Error("the message or the panes are not on show");
  expect(toast.y + toast.height <= panes.y || toast.y >= panes.y + panes.height).toBe(true);
});

test("the focus stays near a control that removes or disables itself", async () => {
  const app = await openPlayground();
  await app
    .button(/^Cut the reference from vtable/)
    .first()
    .press("Enter");
  await expectText(app.page.locator(".subject .status"), "removed");
  await expectFocusIn(app.page.getByRole("complementary", { name: "Why" }));

  await app.openFiles({ "two.ll": "@a = global ptr @x\n@b = global ptr @x\n@x = internal global i8 0\n" });
  await app.show("Cuts");
  await app.page.getByRole("searchbox").fill("x");
  await app.page.keyboard.press("Enter");
  await app.button("Make all 2 cuts").press("Enter");
  await expectCount(app.button(/^Make all/), 0);
  await expectFocusIn(app.panel);

  await app.show("Graph");
  await app.button("Step through").click();
  await app.page.getByRole("slider", { name: "Step" }).press("End");
  await app.button("Previous step").click();
  await app.button("Next step").press("Enter");
  await expect.poll(() => app.button("Next step").isDisabled()).toBe(true);
  await expectFocusIn(app.button("Next step"));
});
