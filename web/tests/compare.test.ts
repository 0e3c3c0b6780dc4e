// Two inputs side by side, and files that the command opens.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, NEW_BUILD, OLD_BUILD, startCommand } from "./command";
import { chainModule, expectCount, expectText, fixture, openPlayground, type Playground } from "./playground";

async function openComparison(): Promise<Playground> {
  const app = await openPlayground();
  await app.openFiles({ "new.ll": NEW_BUILD });
  await app.compareWith({ "old.ll": OLD_BUILD });
  await expectGrowth(app);
  return app;
}

function expectGrowth(app: Playground) {
  return expectText(app.table("Totals"), "IR instructions612+6");
}

test("a comparison lists what was added, resized and removed, largest first, and says why", async () => {
  const app = await openComparison();
  const titles = app.panel.locator("thead th:first-child");
  await expectText(titles, "Total\nAdded: 2 symbols, +5\nResized: 1 symbol, +2\nRemoved: 1 symbol, −1");
  await expectText(
    app.table("Added"),
    /logKept by main.*line 34 by itself, and 1 in 1 more symbol–5\+5Counted in those abovedigitsKept by log/,
  );
  await expectText(app.table("Resized"), "step13+2");
  await expectText(app.table("Removed"), /legacyWas kept by main.*1–−1/);
  await expectCount(app.table("Removed").getByRole("button"), 0);

  await app.button("digits", app.table("Added")).press("Enter");
  await expectText(app.page.locator(".chain"), /main.*log.*digits/);
  await app.choose("Measure", "Symbols");
  await expectText(app.table("Added"), "Added: 2 symbols, +2");
  expect(await app.copied("Copy Markdown")).toMatch(/grows by 1 symbol.*`log`.*absent → alive/s);
});

test("roots hold for both sides, and edits and cuts only for the new one", async () => {
  const app = await openComparison();
  await app.keep("main");
  await expectText(app.table("Totals"), "IR instructions511+6");
  await app.button("log", app.table("Added")).click();
  await app.button("Cut the reference from main to log").first().click();
  await expectCount(app.table("Added"), 0);
  await expectText(app.page.getByRole("region", { name: "Old side" }), /With keep main(?!, 1 cut)/);
  await app.typeAtEnd('@llvm.used = appending global [1 x ptr] [ptr @api], section "llvm.metadata"\n');
  await expectText(app.table("Added"), "api");
});

test("the sides swap, a comparison outlasts a reload, and stopping can be undone", async () => {
  const app = await openComparison();
  await app.button("Swap sides").click();
  await expectText(app.table("Totals"), "IR instructions126−6");
  await expectText(app.editor, "@legacy");
  await app.page.reload();
  await expectText(app.table("Added"), "legacy");
  await app.button("Stop comparing").click();
  await expectCount(app.page.getByRole("tab", { name: "Compare" }), 0);
  await app.button("Undo").click();
  await expectText(app.table("Added"), "legacy");
});

test("a compiler bug is compared with its fix", async () => {
  const app = await openPlayground();
  await app.openExample("A type that only debug info");
  await app.chooseFromOpenMenu("Compare with");
  await app.button(/^The input as it is now/).click();
  await app.button("Before the fix").click();
  await expectText(app.table("Types and dead symbols"), "struct.Colourretainedlost");
  await app.page.getByRole("region", { name: "New findings" }).waitFor();
  await app.button("Use the same options").click();
  await expectText(app.panel, "No symbol or type changes its status.");
});

test("two builds that cannot be linked are offered for comparison", async () => {
  const app = await openPlayground();
  await app.openFiles({ "old.ll": OLD_BUILD, "new.ll": NEW_BUILD });
  await app.button("Compare them").click();
  await expectGrowth(app);

  const link = await fixture("../examples/firmware.tar");
  await app.openFiles({ "old.tar": link, "new.tar": link });
  await app.button("Compare them").click();
  await expectText(app.panel, "The file stays at");
});

test("an old side that does not parse says so, and leaves the new one", async () => {
  const app = await openPlayground();
  await app.compareWith({ "broken.ll": "@a = global ) 0\n@b = global i8 0\n" });
  await expectText(app.page.getByRole("alert"), /The old side has no result \(broken\.ll\)/);
  await expectText(app.verdict, "6 alive");
});

test("a long list is shown a part at a time, to its end", async () => {
  const app = await openPlayground();
  await app.openFiles({ "long.ll": chainModule(700) });
  await app.compareWith({ "short.ll": chainModule(100) });
  for (const rows of [10, 40, 160]) {
    await expectCount(app.table("Added").locator("tbody th"), rows);
    await app.button("Show more of the 600").first().click();
  }
  await expectCount(app.table("Added").locator("tbody th"), 600);
});

test("a comparison travels as a link and as a file", async () => {
  const app = await openComparison();
  await app.button("Share").click();
  await expectText(app.page.getByRole("region", { name: "What is shared" }), /Old sideold\.ll.*New sidenew\.ll/);
  const byLink = await openPlayground(await app.permalink());
  const byFile = await openPlayground();
  await byFile.openFiles({ "both.whyalive": await app.downloaded("Save a file that opens here") });
  await expectGrowth(byFile);
  await expectGrowth(byLink);
  await byLink.keep("main");
  await expectText(byLink.table("Totals"), "IR instructions511+6");
});

test("a comparison of machine code is shared as two snapshots, with the same figures but for padding", async () => {
  const app = await openPlayground();
  await app.openExample("One error message");
  await app.compareWith({ "before.tar": await fixture("../examples/firmware.tar") });
  await app.button("Cut the reference from uart_handler to print").first().click();
  await expectText(app.table("Removed"), /^Removed.*printWas kept by uart_handler/);
  const totals = String(await app.table("Totals").textContent());
  await app.button("Share").click();
  await expectText(app.page.locator(".held"), /before\.tar\.snapshot.*firmware\.tar\.snapshot.*1 cut/);
  const reader = await openPlayground(await app.permalink());
  // A snapshot keeps the padding that it was saved with, of which this cut frees two bytes.
  expect(totals).toContain("file755310−445");
  await expectText(reader.table("Totals"), totals.replace("310−445", "312−443"));
});

test("the command opens the page on its files, and its address opens them anew after a rebuild", async () => {
  const folder = folderWith({ "build/app.ll": OLD_BUILD, "build/more.ll": "@more = global i8 0\n" });
  const url = await startCommand(folder, "build/app.ll build/more.ll");
  const app = await openPlayground(url);
  await expectText(app.page.getByRole("tablist", { name: "Files" }), /^app\.llmore\.ll$/);
  await expectText(app.verdict, "5 alive");
  expect(app.page.url()).not.toContain("#");
  writeFileSync(join(folder, "build/app.ll"), NEW_BUILD);
  await app.page.goto(url);
  await expectText(app.verdict, "6 alive");
});

test("the command opens a comparison", async () => {
  const folder = folderWith({ "old/app.ll": OLD_BUILD, "new/app.ll": NEW_BUILD });
  await expectGrowth(await openPlayground(await startCommand(folder, "old/app.ll --vs new/app.ll")));
});
