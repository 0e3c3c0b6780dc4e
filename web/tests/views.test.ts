// Each view, and the one selection that they share.
import { expect, test } from "vitest";
import { chainModule, expectText, openPlayground } from "./playground";

test("it opens on an example, and the graph, the editor and history share one selection", async () => {
  const app = await openPlayground();
  await expectText(app.verdict, /6 alive3 removed2 types retained/);
  await expectText(app.page.locator(".mark-removed"), /@ping/);

  await app.node("ping").click();
  await expectText(app.inspector, /In a dead cycle.*pong/);
  await expectText(app.page.locator(".line-selected"), "define internal void @ping()");

  await app.editor.getByText("@area", { exact: true }).first().click();
  await expectText(app.page.locator(".canvas .node.selected > text"), /^area$/);

  await app.page.goBack();
  await expectText(app.subject, /^ping$/);
  await app.page.goForward();
  await expectText(app.subject, /^area$/);
});

test("the editor explains a name on hover and goes to its definition", async () => {
  const app = await openPlayground();
  const use = app.editor.getByText("@format", { exact: true }).last();
  await use.hover();
  await expectText(app.page.locator(".hover-card"), /alive/);
  await use.click({ modifiers: ["Control"] });
  await expectText(app.page.locator(".line-selected"), /^@format = private/);
});

test("typing updates the graph without moving the selected node", async () => {
  const app = await openPlayground();
  await expectText(app.subject, "describe");
  const before = await app.node("describe").boundingBox();
  await app.typeAtEnd("define void @another_root() {\n  call void @ping()\n  ret void\n}\n");
  await expectText(app.verdict, /10 alive0 removed/);
  await app.node("another_root").waitFor({ state: "attached" });
  const after = await app.node("describe").boundingBox();
  expect(after?.x).toBeCloseTo(before?.x ?? Number.NaN, 0);
  expect(after?.y).toBeCloseTo(before?.y ?? Number.NaN, 0);
});

test("a large graph is folded, and a fold opens", async () => {
  const app = await openPlayground();
  const callees = Array.from({ length: 300 }, (_, index) => `@callee${index}()`);
  const calls = callees.map((callee) => `call void ${callee}`).join("\n");
  const declarations = callees.map((callee) => `declare void ${callee}`).join("\n");
  await app.openFiles({ "wide.ll": `define void @main() {\n${calls}\nret void\n}\n${declarations}` });
  const fold = app.page.locator(".canvas .node-fold");
  await fold.waitFor({ state: "attached" });
  const nodes = app.page.locator(".canvas .node");
  const folded = await nodes.count();
  expect(folded).toBeLessThan(40);
  await fold.press("Enter");
  await expect.poll(() => nodes.count()).toBeGreaterThan(folded);
});

test("the table of symbols is virtual, and filters, searches and sorts", async () => {
  const app = await openPlayground();
  await app.openFiles({ "chain.ll": chainModule(3000) });
  await app.button("3,000 removed").click();
  const rows = app.page.getByRole("listbox").getByRole("option");
  await expectText(app.panel.locator("output"), "3,000 symbols");
  expect(await rows.count()).toBeLessThan(200);
  await app.page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expectText(rows.last(), "unused2999");

  await app.page.getByRole("combobox", { name: "Status" }).selectOption("alive");
  await app.page.getByRole("searchbox").fill("f29");
  await expectText(app.panel.locator("output"), "111 symbols");
  await app.button("Alone keeps").click();
  await app.button(/^Alone keeps/).click();
  await expectText(rows.first(), "f2999");
  await app.page.getByRole("listbox").press("ArrowDown");
  await expectText(app.subject, "f2999");
});

test("the treemap zooms in and out", async () => {
  const app = await openPlayground();
  await app.openExample("One vtable slot");
  await app.show("Size");
  await app.choose("Grouping", "By crate or namespace");
  await app.button(/^regex \d+ instructions/).press("Enter");
  await expectText(app.page.locator(".trail b"), "regex");
  await app.page.locator(".trail .link").first().click();
  await app.button(/^regex \d+ instructions/).waitFor();
});

test("Output shows the pruned text as a diff, to copy and to download", async () => {
  const app = await openPlayground();
  await app.show("Output");
  await expectText(app.page.locator(".diff-removed"), /define internal void @ping/);
  const pruned = await app.copied("Copy");
  expect(pruned).toContain("define i32 @main()");
  expect(pruned).not.toContain("@ping");
  expect(String(await app.downloaded("Download"))).toBe(pruned);
});

test("switching the LLVM version says what changed", async () => {
  const app = await openPlayground();
  await app.openFiles({
    "attribute.ll":
      "%T = type { i32 }\ndeclare void @take(ptr)\n" + "define void @f(ptr byval(%T) %p) {\n ret void\n}\n",
  });
  await expectText(app.verdict, "1 type retained");
  await app.page.getByRole("combobox", { name: "LLVM version" }).selectOption("LLVM 13");
  await expectText(app.page.locator(".banner-change"), /LLVM 13/);
  await app.button("Switch back").click();
  await expectText(app.page.getByRole("combobox", { name: "LLVM version" }).locator(":checked"), "LLVM 22 (auto)");
});
