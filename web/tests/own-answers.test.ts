// An answer is shown only for the input and the options that it belongs to.
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { expectCount, expectText, openPlayground, passLog, site } from "./playground";

const PROGRAM = "define void @main() {\n  call void @f()\n  ret void\n}\ndefine void @f() {\n  ret void\n}\n";

test("a root that outlives its module is in view, and is removed with one click", async () => {
  const app = await openPlayground();
  await app.openFiles({ "a.ll": PROGRAM });
  await app.keep("main");
  await app.replaceText('{ "decls": [{ "name": "entry", "root": true }, { "name": "main" }] }');
  await expectText(app.page.getByRole("tablist", { name: "Views" }), "Values");
  await expectText(app.node("entry"), "removed");
  await app.button("Remove the option: keep main").click();
  await expectText(app.node("entry"), "alive");
});

test.each([
  ["New LLVM IR", "new.ll"],
  ["New value tree", "new.json"],
])("“%s” starts without the old options, ready for typing", async (command, file) => {
  const app = await openPlayground();
  await app.openExample("One vtable slot");
  await expectText(app.options, "keep main");
  await app.find(command);
  await expectText(app.page.getByRole("tablist", { name: "Files" }), file);
  await expectText(app.verdict, "1 alive0 removed");
  await expectCount(app.options, 0);
  await expectCount(app.page.locator(".cm-focused"), 1);
});

test("a stage that outlives its log can be dropped", async () => {
  const app = await openPlayground();
  await app.openFiles({ "log.txt": passLog({ A: PROGRAM, B: PROGRAM, C: PROGRAM, D: PROGRAM }) });
  await app.button("Previous stage").click();
  await app.replaceText(passLog({ A: "@a = global i8 0\n", B: "@b = global i8 0\n" }));
  await expectText(app.page.getByRole("alert"), "no stage 3");
  await app.button("Remove the option: stage 3").waitFor();
  await app.button(/stage|dump/, app.page.getByRole("alert")).click();
  await expectText(app.verdict, "1 alive");
});

test("a cut on a renamed symbol is undone without the roots", async () => {
  const app = await openPlayground();
  await app.openFiles({ "a.ll": PROGRAM });
  await app.keep("main");
  await app.node("f").click();
  await app
    .button(/^Cut the reference/)
    .first()
    .click();
  await expectText(app.verdict, "1 removed");
  await app.replaceText(PROGRAM.replaceAll("@f", "@renamed"));
  await app.page.getByRole("alert").getByRole("button").click();
  await expectText(app.verdict, "2 alive");
  await expectText(app.options, "keep main");
});

test("while the text does not parse, Markdown reports the error, and nothing is exported", async () => {
  const app = await openPlayground();
  await app.typeAtEnd("@broken = global i32 ) 0\n@next = global i32 0\n");
  await app.page.getByRole("alert").waitFor();
  await app.button("Share").click();
  const markdown = await app.copied("Copy Markdown for a bug report");
  expect(markdown).toMatch(/^\*\*whyalive\*\*: no result\..*tour\.ll:44:/s);
  expect(markdown).not.toMatch(/\d+ alive/);
  await expectCount(app.button("JSON report"), 0);
});

test("a comdat's box says “comdat” once", async () => {
  const app = await openPlayground();
  await app.openFiles({
    "a.ll": "$X = comdat any\n@X = global i8 0, comdat\n@the_other_member = global i8 0, comdat($X)\n",
  });
  await expectText(app.page.locator(".group-comdat"), /^comdat \$?X$/);
});

test("a count opens exactly the rows that it counts", async () => {
  const app = await openPlayground();
  await app.show("Symbols");
  await app.page.getByRole("searchbox").fill("ping");
  await expectText(app.panel.locator("output"), "1 symbol");
  await app.button("3 removed").click();
  await expectText(app.panel.locator("output"), "3 symbols");
});

test("a root that matches nothing casts doubt on every view, on Why and on the Markdown, and has a remedy", async () => {
  const app = await openPlayground(site.url, { viewport: { width: 400, height: 800 } });
  await app.keep("mian");
  const caveats = app.page.getByRole("list", { name: "Caveats" });
  for (const view of ["Symbols", "Types", "Size", "Cuts", "Output", "Graph"]) {
    await app.show(view);
    await expectText(caveats, /may be wrong.*mian/);
  }
  await app.button("Share").click();
  expect(await app.copied("Copy Markdown for a bug report")).toMatch(/may be wrong.*unmatched-option/s);
  await app.page.keyboard.press("Escape");
  await app.button("Why describe").click();
  await caveats.getByRole("button").click();
  await expectCount(caveats, 0);
  await expectText(app.page.locator(".subject .status"), "alive");
});

test("advice is a button and never a flag of the command", async () => {
  const app = await openPlayground();
  async function expectNoFlag(content: Locator) {
    await content.waitFor();
    expect(await app.page.locator("body").innerHTML()).not.toMatch(/--(keep|with|without|cut|stage|pass|llvm)\b/);
  }
  await app.openExample("A type that only debug info");
  await app.button("Before the fix").click();
  await expectNoFlag(app.findings.getByText("lost-type"));
  await app.openFiles({ "all.ll": `@a = global i8 0\n@b = global i8 0\n${PROGRAM}` });
  await expectNoFlag(app.page.locator(".banner-suggestion"));
  await app.keep("mian");
  await expectNoFlag(app.findings.getByText("unmatched-option"));
  await app.button("Share").click();
  expect(await app.copied("Copy Markdown for a bug report")).not.toContain("--keep");
});

test("the JSON report has the options and what the cuts change", async () => {
  const app = await openPlayground();
  await app
    .button(/^Cut the reference from vtable/)
    .first()
    .click();
  await expectText(app.page.locator(".subject .status"), "removed");
  await app.button("Share").click();
  expect(JSON.parse(String(await app.downloaded("JSON report")))).toMatchObject({
    options: { cuts: [{ from: "@vtable", to: "@describe" }] },
    effectOfCuts: { freed: { symbols: 3 } },
  });
});

test.each([
  { title: "A type that only debug info", action: "lose", type: "struct.Colour" },
  { title: "A type hidden in an unread", action: "keep apart", type: "Node" },
])("stepping through “$title” shows the bug, and ends on the verdict", async ({ title, action, type }) => {
  const app = await openPlayground();
  await app.openExample(title);
  await app.button("Before the fix").click();
  await app.page.locator(".canvas .node.changed").first().waitFor();
  const statuses = () =>
    app.page
      .locator(".canvas .node")
      .evaluateAll((nodes) => nodes.map((node) => /is-\w+/.exec(node.classList.value)?.[0]));

  await app.button("Step through").click();
  const counter = app.page.locator(".stepper-controls .muted");
  const total = Number((await counter.innerText()).split(" of ")[1]);
  const sentence = app.page.locator(".stepper p");
  const steps = [await sentence.textContent()];
  for (let step = 2; step <= total; step++) {
    await app.button("Next step").click();
    await expectText(counter, `${step} of`);
    steps.push(await sentence.textContent());
  }
  expect(steps).toContainEqual(expect.stringMatching(`^${action} .*${type}`));
  const lastPicture = await statuses();
  await app.button("Stop stepping").click();
  await app.page.locator(".canvas .node.changed").first().waitFor();
  expect(lastPicture).toEqual(await statuses());
});

test("Output says that it mended a lost type, and offers what LLVM would print", async () => {
  const app = await openPlayground();
  await app.openExample("A type that only debug info");
  await app.button("Before the fix").click();
  await app.show("Output");
  await expectText(app.page.getByRole("region", { name: "What was mended" }), "struct.Colour");
  expect(String(await app.downloaded("Download"))).toContain("%struct.Colour = type");
  await app.button("As LLVM would print it").click();
  await expectText(app.page.locator(".diff-removed"), "%struct.Colour = type");
  const printed = String(await app.downloaded("Download"));
  expect(printed).toContain("[4 x %struct.Colour]");
  expect(printed).not.toContain("%struct.Colour = type");
});

test("Output says when nothing is removed", async () => {
  const app = await openPlayground();
  await app.openFiles({ "a.ll": PROGRAM });
  await app.show("Output");
  await expectText(app.panel, "Nothing is removed.");
});
