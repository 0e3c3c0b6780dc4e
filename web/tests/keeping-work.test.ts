// Work is not lost: to another tab, to a paste, to a late answer or to leaving a view.
import { expect, test } from "vitest";
import { chainModule, expectCount, expectInside, expectText, fixture, openPlayground, site } from "./playground";

const ADDITION = "@added = global i32 0\n";

test("each of two tabs gets its own case back, and a new tab gets the latest", async () => {
  const first = await openPlayground();
  await first.typeAtEnd(ADDITION);
  await expectText(first.verdict, "7 alive");
  const second = await first.openTab();
  await expectText(second.verdict, "7 alive");
  await second.openExample("One vtable slot");
  await expectText(second.subject, "Square::matches");

  await first.page.reload();
  await expectText(first.verdict, "7 alive");
  await expectText(first.editor, "@added");
  await expectCount(first.options, 0);
  await second.page.reload();
  await expectText(second.subject, "Square::matches");
  await expectText(second.options, "keep main");

  await first.typeAtEnd("@latest = global i32 0\n");
  await expectText(first.verdict, "8 alive");
  await expectText((await first.openTab()).verdict, "8 alive");
});

test("a duplicated tab starts as its original, and then goes its own way", async () => {
  const original = await openPlayground();
  await original.typeAtEnd(ADDITION);
  await expectText(original.verdict, "7 alive");
  const copy = await original.duplicateTab();
  await expectText(copy.verdict, "7 alive");
  await copy.typeAtEnd("@copy = global i32 0\n");
  await expectText(copy.verdict, "8 alive");
  await original.page.reload();
  await expectText(original.verdict, "7 alive");
});

test("typed text is still ahead in the history once the message has gone", async () => {
  const app = await openPlayground();
  await app.paste("@pasted = global i32 0\n", app.panel);
  await expectText(app.verdict, "1 alive");
  await app.typeAtEnd(ADDITION);
  await app.chooseFromOpenMenu("Go back to the previous input");
  await expectText(app.verdict, "6 alive");
  await app.button("Dismiss the message").click();
  await app.chooseFromOpenMenu("Go forward to the next input");
  await expectText(app.editor, /@pasted.*@added/s);
});

test("a closed file is reopened from the menu after a reload, and other edits stay", async () => {
  const app = await openPlayground();
  await app.openFiles({ "a.ll": "@a = global i8 0\n", "b.ll": "@b = global i8 0\n" });
  await app.show("b.ll");
  await app.button("Close b.ll").click();
  await app.typeAtEnd(ADDITION);
  await expectText(app.verdict, "2 alive");
  await app.page.reload();
  await app.button("Add a module").click();
  await app.button("Reopen b.ll").click();
  await expectText(app.verdict, "3 alive");
});

test("the first good analysis after a reload leaves the cursor where it is", async () => {
  const app = await openPlayground();
  await app.node("ping").click();
  await app.editor.press("Control+Home");
  await app.page.keyboard.type("@bad = ) ");
  await app.page.getByRole("alert").waitFor();
  await app.page.reload();
  await app.page.getByRole("alert").waitFor();
  await app.editor.focus();
  await app.page.keyboard.type(";");
  await expectText(app.page.locator(".line-selected"), "@ping");
  await app.page.keyboard.type(" more");
  await expectText(app.page.locator(".cm-line").first(), /^; more@bad/);
});

test("a paste after “Add an empty module” goes into that module", async () => {
  const app = await openPlayground();
  await app.button("Add a module").click();
  await app.button("Add an empty module").click();
  await app.paste(ADDITION);
  await expectText(app.verdict, "7 alive");
  await expectText(app.editor, /^source_filename.*@added/s);
});

test("a paste after a click on an error's position goes there", async () => {
  const app = await openPlayground();
  await app.typeAtEnd(`)\n${ADDITION}`);
  await app.button(/^tour\.ll:44:/, app.page.getByRole("alert")).click();
  await app.paste(";");
  await expectText(app.verdict, "7 alive");
});

test("pasting over one file of an example keeps its other files", async () => {
  const app = await openPlayground();
  await app.openExample("A type hidden");
  await app.editor.press("Control+a");
  await app.paste(ADDITION);
  await expectText(app.editor, /^@added/);
  await expectText(app.page.getByRole("tablist", { name: "Files" }), "list.llwalk.ll");
});

test("a permalink that is pasted into the editor opens, and leaves the text as it was", async () => {
  const app = await openPlayground();
  await app.button("Share").click();
  const permalink = await app.permalink();
  await app.page.keyboard.press("Escape");
  await app.typeAtEnd(ADDITION);
  await app.paste(permalink);
  await expectText(app.toast, "Opened the link");
  await app.button("Undo").click();
  await expectText(app.verdict, "7 alive");
  await app.editor.press("Control+End");
  await expectText(app.editor, /@added = global i32 0$/);
});

test("views keep their search, sort, zoom, glob and step, also through a permalink", async () => {
  const author = await openPlayground();
  await author.openFiles({ "shapes.ll": await fixture("../examples/shapes.ll") });
  await author.button("Step through").click();
  await author.button("Next step").click();
  await author.show("Symbols");
  await author.page.getByRole("searchbox").fill("Scanner");
  await author.button("Name").click();
  await author.show("Size");
  await author.choose("Grouping", "By crate or namespace");
  await author.button(/^regex \d+ instructions/).press("Enter");
  await author.show("Cuts");
  await author.page.getByRole("searchbox").fill("regex::*");
  await author.page.keyboard.press("Enter");
  await author.button("Share").click();
  const reader = await openPlayground(await author.permalink());
  await author.page.keyboard.press("Escape");

  for (const app of [author, reader]) {
    await app.show("Graph");
    await expectText(app.page.locator(".stepper-controls .muted"), /^2 of/);
    await app.show("Symbols");
    expect(await app.page.getByRole("searchbox").inputValue()).toBe("Scanner");
    await app.button("Name ↑").waitFor();
    await app.show("Size");
    await expectText(app.page.locator(".trail b"), "regex");
    await app.show("Cuts");
    expect(await app.page.getByRole("searchbox").inputValue()).toBe("regex::*");
  }
});

test("a file's tab comes back scrolled as it was left", async () => {
  const app = await openPlayground();
  await app.openFiles({ "chain.ll": chainModule(300), "other.ll": "@other = global i8 0\n" });
  await expectText(app.verdict, "300 removed");
  await app.find("unused250");
  const line = app.page.locator(".line-selected");
  await expectInside(line.getByText("@unused250"), app.page.locator(".editor"));
  await app.show("other.ll");
  await app.show("chain.ll");
  await expectInside(line.getByText("@unused250"), app.page.locator(".editor"));
});

test("the graph keeps its camera through another view and a reload", async () => {
  const app = await openPlayground();
  await app.button("Zoom in").click();
  await app.button("Zoom in").click();
  const place = async () => Object.values((await app.node("describe").boundingBox()) ?? {}).map(Math.round);
  const zoomed = await place();
  await app.show("Symbols");
  await app.show("Graph");
  await expect.poll(place).toEqual(zoomed);
  await app.page.reload();
  await expect.poll(place).toEqual(zoomed);
});

test("Back and Forward walk through selections and cases after a reload", async () => {
  const app = await openPlayground(site.url);
  await app.node("ping").click();
  await expectText(app.subject, /^ping$/);
  await app.node("area").click();
  await app.openFiles({ "chain.ll": chainModule(2) });
  await expectText(app.verdict, "4 alive");
  await app.page.reload();
  await expectText(app.verdict, "4 alive");
  await app.page.goBack();
  await expectText(app.subject, /^area$/);
  await app.page.goBack();
  await expectText(app.subject, /^ping$/);
  await app.page.goForward();
  await expectText(app.subject, /^area$/);
});
