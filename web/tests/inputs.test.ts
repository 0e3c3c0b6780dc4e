// Input as people bring it.
import { test } from "vitest";
import { chainModule, expectCount, expectText, fixture, openPlayground, passLog } from "./playground";

test("dropped files are linked, with a tab and a box for each, and Types explains the merge", async () => {
  const app = await openPlayground();
  const files = {
    "list.ll": String(await fixture("../examples/list.ll")),
    "walk.ll": String(await fixture("../examples/walk.ll")),
  };
  const dataTransfer = await app.page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await app.editor.dispatchEvent("drop", { dataTransfer });

  await expectText(app.page.locator(".canvas .group-module"), /list.ll\nwalk.ll/);
  await app.show("walk.ll");
  await expectText(app.editor, "define void @walk()");
  await app.button("1 merged").click();
  await expectText(app.page.getByRole("listbox").getByRole("option"), /Node.*merged.*walk.ll/);
  await expectText(app.panel, "2 types before linking, 1 after");
});

test("bitcode gets an outline, source lines in chains, and advice in place of Output", async () => {
  const app = await openPlayground();
  await app.openFiles({ "greet.bc": await fixture("fixtures/greet.bc") });
  await app.page.getByRole("listbox", { name: "Outline of greet.bc" }).getByText("@greet", { exact: true }).click();
  await expectText(app.page.locator(".chain"), /main.*greet\.c:6.*greet/);
  await app.show("Output");
  await expectText(app.panel, /llvm-dis|opt/);
});

test("large text is shown in read-only excerpts that follow the selection", async () => {
  const app = await openPlayground();
  await app.openFiles({ "chain.ll": chainModule(45_000) });
  await expectText(app.page.locator(".pane-input .footer"), "Read-only: lines 1 to");
  await app.find("unused44000");
  await expectText(app.page.locator(".line-selected"), "define internal void @unused44000()");
});

test("a pass log has a stage picker, and says in which pass a symbol vanished", async () => {
  const main = "define void @main() {\n  ret void\n}\n";
  const app = await openPlayground();
  await app.openFiles({
    "log.txt": passLog({ VerifierPass: `@never = internal global i32 0\n${main}`, GlobalDCEPass: main }),
  });
  await expectText(app.verdict, "1 alive0 removed");
  await app.page.getByRole("combobox", { name: "Stage" }).selectOption({ index: 0 });
  await expectText(app.verdict, "1 alive1 removed");
  await app.node("never").click();
  await app.button("Next stage").click();
  await expectText(app.inspector, /vanished in GlobalDCEPass/);
});

test("the options of a lit test's RUN line are offered", async () => {
  const app = await openPlayground();
  const run = "; RUN: opt -S -passes=internalize,globaldce -internalize-public-api-list=api %s | FileCheck %s\n";
  await app.openFiles({ "test.ll": `${run}@api = global i32 0\n@other = global i32 0\n` });
  await expectText(app.verdict, "2 alive0 removed");
  await app.page.locator(".banner-suggestion .primary").click();
  await expectText(app.verdict, "1 alive1 removed");
});

test("when nearly everything is a root, the whole-program view is offered", async () => {
  const app = await openPlayground();
  await app.openFiles({ "all.ll": "@a = global i8 0\n@b = global i8 0\ndefine void @main() {\n  ret void\n}\n" });
  await app.button("Start from main").click();
  await expectText(app.verdict, "1 alive2 removed");
});

test("pasting over an example drops its options, and Markdown around the IR is read", async () => {
  const app = await openPlayground();
  await app.openExample("One vtable slot");
  await expectText(app.subject, "Square::matches");
  await app.page.evaluate(() => navigator.clipboard.writeText("See:\n```llvm\n@only = global i32 0\n```\n"));
  await app.editor.press("Control+a");
  await app.editor.press("Control+v");
  await expectText(app.verdict, "1 alive0 removed");
  await expectText(app.findings, "repaired-input");
  await expectCount(app.page.locator(".example-bar"), 0);
});

test("source code is refused with the command that makes IR of it", async () => {
  const app = await openPlayground();
  await app.openFiles({ "main.c": "#include <stdio.h>\nint main(void) { return 0; }\n" });
  await expectText(app.page.getByRole("alert"), "-emit-llvm");
  await app.button("Get IR from…", app.page.getByRole("alert")).click();
  await app.show("rustc");
  await expectText(app.page.getByRole("dialog"), "--emit=llvm-ir,link");
});

test.each([
  ["nested.ll", (depth: number) => `@g = global ${"[1 x ".repeat(depth)}i8${"]".repeat(depth)} zeroinitializer`],
  // Of all that can nest, this takes the most stack.
  [
    "nested-constant.ll",
    (depth: number) => `@g = global ptr ${"getelementptr (i8, ptr ".repeat(depth)}@g${", i64 1)".repeat(depth)}`,
  ],
  ["nested.json", (depth: number) => `{"decls":[{"name":"g","val":${"[".repeat(depth)}${"]".repeat(depth)}}]}`],
])("%s is read near the limit of nesting, and refused past it", async (name, nested) => {
  const app = await openPlayground();
  await app.openFiles({ [name]: nested(995) });
  await expectText(app.verdict, "1 alive0 removed");
  await app.openFiles({ [name]: nested(100_000) });
  await expectText(app.page.getByRole("alert"), /1,?000/);
});
