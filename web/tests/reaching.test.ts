// Whatever the page mentions can be got at, by pointer and by keyboard, on a wide and on a narrow screen.
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import {
  chainModule,
  expectCount,
  expectInside,
  expectText,
  fixture,
  openPlayground,
  passLog,
  site,
} from "./playground";

const NARROW = { viewport: { width: 400, height: 800 } };

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

function expectFocusIn(region: Locator) {
  return expect.poll(() => region.evaluate((element) => element.contains(document.activeElement))).toBe(true);
}

test("a function that vanished in a pass log is found, with its stage, and the editor follows the stage", async () => {
  const app = await openPlayground();
  const main = `${"; padding\n".repeat(100)}define void @main() {\n  ret void\n}\n`;
  const withHelper = `${main}define internal void @helper() {\n  ret void\n}\n`;
  await app.openFiles({
    "log.txt": passLog({ First: withHelper, Second: withHelper, GlobalDCEPass: main, Last: main }),
  });
  const editor = app.page.locator(".editor");
  await expectInside(app.editor.getByText("IR Dump After Last"), editor);
  await app.button("Previous stage").click();
  await expectInside(app.editor.getByText("IR Dump After GlobalDCEPass"), editor);

  await app.find("helper");
  await expectText(app.inspector, /Gone from stage 3, .*GlobalDCEPass/);
  await app.button("Show stage 2").click();
  await expectText(app.verdict, "1 alive1 removed");
  await app.button("Previous stage").click();
  await expectInside(app.page.locator(".cm-lineNumbers").getByText("106", { exact: true }), editor);
  await expectText(app.page.locator(".line-selected"), "@helper");
});

test.each([
  ["too large to edit", 45_000, (text: string) => text],
  ["in UTF-16", 200, (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("an error in text that is %s is shown in place", async (_, length, encode) => {
  const app = await openPlayground();
  await app.openFiles({ "chain.ll": encode(`${chainModule(length)}@broken = global i32 ) 0\n@next = global i32 0\n`) });
  await expectInside(app.page.locator(".line-error").getByText("@broken"), app.page.locator(".editor"));
});

test("a search that is confirmed before the analysis is done waits for it", async () => {
  const app = await openPlayground();
  await app.node("main").waitFor();
  const release = await app.holdBackAnalyses();
  await app.openFiles({ "chain.ll": chainModule(3) });
  await app.page.keyboard.press("Control+k");
  await app.page.getByRole("combobox", { name: /^Search/ }).fill("unused2");
  await app.page.keyboard.press("Enter");
  await expectText(app.page.getByRole("dialog"), "Waiting for the analysis");
  await release();
  await expectText(app.subject, "unused2");
});

test("the steps that a long chain leaves out open", async () => {
  const app = await openPlayground();
  await app.openFiles({ "chain.ll": chainModule(200) });
  await expectText(app.verdict, "200 removed");
  await app.find("f200");
  await app.button("141 steps left out").click();
  await expectCount(app.page.locator(".chain > li"), 202);
});

test("all the referrers of a symbol can be listed", async () => {
  const app = await openPlayground();
  await app.openFiles({
    "many.ll": `@target = global i8 0\n${times(300, (index) => `@g${index} = global ptr @target\n`).join("")}`,
  });
  await expectText(app.verdict, "301 alive");
  await app.find("target");
  const referrers = app.page.getByRole("list", { name: "Referrers" }).getByRole("listitem");
  await app.button("Show more of the 300").click();
  await expect.poll(() => referrers.count()).toBeGreaterThan(200);
  await app.button("Show more of the 300").click();
  await expectCount(referrers, 300);
});

test("the treemap opens a namespace inside a namespace, and the cell that sums up the rest", async () => {
  const app = await openPlayground();
  const functions = times(200, (index) => `define void @_ZN5outer5inner4f${100 + index}Ev() {\n  ret void\n}\n`);
  await app.openFiles({ "names.ll": `${functions.join("")}define void @_ZN5outer1gEv() {\n  ret void\n}\n` });
  await app.show("Size");
  await app.choose("Grouping", "By crate or namespace");
  await app.button(/^(outer::)?inner 200 instructions/).press("Enter");
  await expectText(app.page.locator(".trail b"), /inner$/);
  await app
    .button(/^\d+ more/)
    .first()
    .press("Enter");
  await expectText(app.page.locator(".trail b"), /more$/);
  await app.page.locator(".tile[title^='outer::inner::f']").first().waitFor();
});

test("the table shows and sorts by bytes of data", async () => {
  const app = await openPlayground();
  await app.show("Symbols");
  await app.button("Data").click();
  const rows = app.page.getByRole("listbox").getByRole("option");
  await expectText(rows.locator(".cell-own:not(.cell-other-measure)"), /^16 bytes\n16 bytes\n9 bytes\n*$/);
  await app.button("Alone keeps").click();
  await expectText(rows.first(), /^main.*25 bytes$/);
});

test("the table and the outline of bitcode scroll to the selection", async () => {
  const app = await openPlayground(site.url, { viewport: { width: 1440, height: 600 } });
  await app.openFiles({ "many.bc": await fixture("fixtures/many.bc") });
  await app.show("Symbols");
  await expectText(app.verdict, "100 alive");
  await app.find("g90");
  for (const name of ["List of symbols", "Outline of many.bc"]) {
    const list = app.page.getByRole("listbox", { name });
    await expectInside(list.getByRole("option", { selected: true }).getByText("g90"), list);
  }
});

test("instances of a template have labels of their own, and a long name keeps its last part in view", async () => {
  const app = await openPlayground();
  const namespace = "a_namespace_with_a_name_that_is_far_too_long_for_the_column_of_a_table";
  const instances = ["Lb0E", "Lb1E"].map(
    (argument) => `declare void @_ZN${namespace.length}${namespace}7MatcherI${argument}E5applyEv()\n`,
  );
  await app.openFiles({ "names.ll": instances.join("") });
  await app.show("Symbols");
  const names = app.page.getByRole("listbox").locator(".name");
  await expectCount(names, 2);
  expect(new Set(await names.allTextContents()).size).toBe(2);
  const overhang = await names.first().evaluate((name) => {
    const text = name.firstElementChild?.getBoundingClientRect();
    const cell = name.getBoundingClientRect();
    return { start: cell.left - (text?.left ?? 0), end: (text?.right ?? 0) - cell.right };
  });
  expect(overhang.start).toBeGreaterThan(0);
  expect(overhang.end).toBeLessThan(1);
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
