// What people come to do, from start to finish.
import { expect, test } from "vitest";
import { expectCount, expectText, fixture, openPlayground } from "./playground";

test("find why a regex function is alive, cut the slot, reduce, share and reopen", async () => {
  const app = await openPlayground();
  await app.openFiles({ "shapes.ll": await fixture("../examples/shapes.ll") });
  await app.page.getByRole("tab", { name: "shapes.ll" }).waitFor();
  await app.keep("main");
  await expectText(app.verdict, "3 removed");

  await app.find("Executor step");
  await expectText(app.subject, "regex::Executor::step");
  await expectText(app.page.locator(".chain"), /main.*vtable for Square.*slot 3.*Square::matches.*regex::search/);

  await app.button(/^Cut the reference from vtable for Square to Square::matches/).click();
  await expectText(app.page.locator(".subject .status"), "removed");
  await expectText(app.page.getByRole("list", { name: "Cuts" }), /vtable for Square → Square::matches/);
  await app.button("Share").click();
  const withCut = await openPlayground(await app.permalink());
  await expectText(withCut.page.locator(".subject"), /regex::Executor::step.*removed/);
  await expectCount(withCut.page.getByRole("list", { name: "Cuts" }).getByRole("listitem"), 1);

  await app.page.keyboard.press("Escape");
  await app.button(/^Undo the cut/).click();
  await expectText(app.page.locator(".subject .status"), "alive");
  await app.button("Reduce and share").click();
  const link = await app.permalink();
  expect(link.length).toBeLessThan(2000);

  const colleague = await openPlayground(link);
  await expectText(colleague.page.locator(".subject"), /regex::Executor::step.*alive/);
  await expectText(colleague.page.locator(".chain"), /main.*vtable for Square.*Square::matches.*regex::search/);
  await expectText(colleague.editor, /opt/);
});

test("the Cuts view finds the fewest cuts for a namespace", async () => {
  const app = await openPlayground();
  await app.openExample("One vtable slot");
  await app.show("Cuts");
  await app.page.getByRole("searchbox").fill("regex::*");
  await app.page.keyboard.press("Enter");
  await expectCount(app.panel.getByRole("listitem"), 1);
  await app.button(/^Cut the reference/, app.panel).click();
  await app.show("Symbols");
  await app.page.getByRole("searchbox").fill("regex::Scanner");
  await expectText(app.panel.locator(".paged-list .status"), /^(removed\n)+removed$/);
});

test.each([
  { title: "A Decl freed", code: "dangling-reference", subject: "inner", rule: "nested-values" },
  { title: "A type that only debug info", code: "lost-type", subject: "struct.Colour", rule: "diarglist" },
  { title: "A type hidden in an unread", code: "duplicate-type", subject: "Node", rule: "reader-types" },
])("without its fix, “$title” has a $code that blames $rule", async ({ title, code, subject, rule }) => {
  const app = await openPlayground();
  await app.openExample(title);
  await app.button("Before the fix").click();
  const finding = app.findings.getByRole("listitem").filter({ hasText: code });
  await expectText(finding, subject);
  await expectText(app.page.locator(".banner-change"), rule);
  await app.page.locator(".canvas .node.changed").first().waitFor();

  await app.button(`Switch on ${rule}`, finding).click();
  await expectCount(finding, 0);
  expect(await app.button("After the fix").getAttribute("aria-pressed")).toBe("true");
});

test("stepping shows inner freed before outer is lowered, and the tree shows where the look-ahead stopped", async () => {
  const app = await openPlayground();
  await app.openExample("A Decl freed");
  await app.button("Before the fix").click();
  await app.page.locator(".canvas .edge-dangling").waitFor();
  await app.button("Step through").click();

  const counter = app.page.locator(".stepper-controls .muted");
  await expectText(counter, /^1 of/);
  await expectCount(app.page.locator(".canvas .edge-dangling"), 0);
  const total = Number((await counter.innerText()).split(" of ")[1]);
  const events = [];
  for (let step = 2; step <= total; step++) {
    await app.button("Next step").click();
    await expectText(counter, `${step} of`);
    const action = await app.page.locator(".stepper .action").textContent();
    events.push(`${action} ${await app.page.locator(".canvas .node.selected > text").allTextContents()}`);
  }
  expect(events.filter((event) => /^(sweep|lower|dangle) (inner|outer)/.test(event))).toEqual([
    "sweep inner",
    "lower outer",
    "dangle inner",
  ]);
  await app.button("Previous step").click();
  await expectText(counter, `${total - 1} of`);

  await app.show("Values");
  await expectText(app.panel.locator(".value-tree .stopped"), /array.*look-ahead stops here/);
});

test("the rustc example shows the vtable that keeps core::fmt", async () => {
  const app = await openPlayground();
  await app.openExample("A trait object");
  await app.find("debug_struct");
  await expectText(app.page.locator(".chain"), /measure.*vtable.*Thermometer/);
});
