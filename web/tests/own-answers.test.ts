// An answer is shown only for the input and the options that it belongs to.
import { expect, test } from "vitest";
import { expectCount, expectText, openPlayground, passLog } from "./playground";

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
  await app.button("Remove the option: stage 3").click();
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
  await app.page.getByRole("alert").waitFor();
  await app.button(/^Undo the cut/).click();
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
