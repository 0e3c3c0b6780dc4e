// Links, reports and exports, and that users' text stays text in all of them.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { expectCount, expectText, openPlayground, site } from "./playground";

test("a link restores input, options, selection and view, also when pasted with another base", async () => {
  const app = await openPlayground();
  await app.openExample("A type that only debug info");
  await app.button("Before the fix").click();
  await expectText(app.verdict, "1 lost");
  await app.show("Types");
  await app.button("Share").click();
  const link = await app.copied("Copy link");

  const opened = await openPlayground(link);
  const pasted = await openPlayground();
  await pasted.page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    link.replace(site.url, "https://example.org/x/"),
  );
  await pasted.editor.press("Control+v");
  for (const { verdict, subject, editor, page } of [opened, pasted]) {
    await expectText(verdict, "1 lost");
    await expectText(subject, "struct.Colour");
    await expectText(editor, "@palette = internal global");
    await expectText(page.getByRole("tab", { selected: true }), "Types");
  }
});

test("a permalink whose colon was escaped opens from the address", async () => {
  const app = await openPlayground();
  await app.openExample("A Decl freed");
  await app.button("Share").click();
  const opened = await openPlayground((await app.permalink()).replace("#v1:", "#v1%3A"));
  await expectText(opened.subject, "inner");
});

test("a permalink that no browser opens is not offered, and a file always is", async () => {
  const app = await openPlayground();
  await app.button("Share").click();
  expect(String(await app.downloaded("Save a file that opens here"))).toBe(await app.permalink());
  await app.page.keyboard.press("Escape");

  const noise = createHash("shake256", { outputLength: 1_700_000 }).digest("base64");
  await app.openFiles({ "noise.ll": `@a = global i8 0\n${noise.replace(/.{1,100}/g, "; $&\n")}` });
  await app.button("Share").click();
  await expectText(app.page.getByRole("dialog"), /too long for a browser: 2,\d{3},\d{3} characters/);
  await expectCount(app.button(/^Copy.* link$/), 0);
  await app.button("Save a file that opens here").waitFor();
});

test("the clipboard is written during the click, as Safari demands", async () => {
  const app = await openPlayground();
  await app.page.evaluate(() => {
    const { clipboard } = navigator;
    const write = clipboard.write.bind(clipboard);
    const refuse = () => Promise.reject(new DOMException("not during a click", "NotAllowedError"));
    clipboard.writeText = refuse;
    clipboard.write = (items) => (window.event?.type === "click" ? write(items) : refuse());
  });
  await app.button("Share").click();
  expect(await app.copied("Copy Markdown for a bug report")).toContain("6 alive");
});

test("a damaged link gives a message, leaves the address and leaves a working page", async () => {
  const app = await openPlayground();
  await app.button("Share").click();
  const damaged = await openPlayground((await app.permalink()).slice(0, -40));
  await expectText(damaged.toast, /link.*(damaged|cut)/i);
  await damaged.node("main").waitFor();
  expect(damaged.page.url()).toBe(site.url);
});

test("a link that is too long says so, and offers a file that opens again", async () => {
  const app = await openPlayground();
  const name = (index: number) => createHash("sha256").update(String(index)).digest("hex");
  const globals = Array.from({ length: 1500 }, (_, index) => `@g${name(index)} = global i8 0\n`);
  await app.openFiles({ "noise.ll": globals.join("") });
  await expectText(app.verdict, "1,500 alive");
  await app.button("Share").click();
  await expectText(app.page.getByRole("dialog"), "too long for an issue tracker");
  const file = await app.downloaded("Save a file that opens here");

  const colleague = await openPlayground();
  await colleague.openFiles({ "noise.whyalive": file });
  await expectText(colleague.verdict, "1,500 alive");
});

test("the graph and the report are exported", async () => {
  const app = await openPlayground();
  await app.node("main").waitFor();
  await app.button("Share").click();
  expect(String(await app.downloaded("SVG"))).toMatch(/^<svg xmlns.*>describe<\/text>/s);
  expect(String((await app.downloaded("PNG")).subarray(1, 4))).toBe("PNG");
  expect(String(await app.downloaded("DOT"))).toMatch(/digraph.*describe/s);
  expect(String(await app.downloaded("Mermaid"))).toMatch(/flowchart.*describe/s);
  const report = JSON.parse(String(await app.downloaded("JSON report")));
  expect(report.symbols).toContainEqual(expect.objectContaining({ name: "@ping", status: "removed" }));
  const markdown = await app.copied("Copy Markdown for a bug report");
  expect(markdown).toMatch(/`describe` is \*\*alive\*\*.*main\n {2}-> vtable.*```llvm.*\[Open in the playground\]/s);
});

test("a link full of markup stays text in every view and export", async () => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>```[a](b)";
  const author = await openPlayground();
  await author.openFiles({
    "<b id=injected>.ll": `%"${markup}" = type { i8 }\n@"${markup}" = internal global %"${markup}" zeroinitializer\n@root = global ptr @"${markup}"\n`,
  });
  await author.find("onerror");
  await expectText(author.subject, "<img src=x");
  await author.button("Share").click();

  const app = await openPlayground(await author.permalink());
  const injected = app.page.locator("body script, img[src=x], #injected");
  for (const view of ["Symbols", "Types", "Size", "Cuts", "Output", "Graph"]) {
    await app.show(view);
    if (view !== "Output") await expectText(app.panel, "<img src=x");
    await expectCount(injected, 0);
  }
  await app.button("Share").click();
  const svg = String(await app.downloaded("SVG"));
  expect(svg).toContain("&lt;img src=x");
  expect(svg).not.toMatch(/<(img|script)/);
  const markdown = await app.copied("Copy Markdown for a bug report");
  expect(markdown.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/gs, "")).not.toMatch(/<img|<b |\[a\]/);

  const policy = await app.page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'/);
  expect(policy).not.toMatch(/'unsafe-(inline|eval)'/);
});
