// Recorded links, objects and finished programs: the module that reads them, the views that apply, and sharing.
import { expect, test } from "vitest";
import { expectCount, expectInside, expectText, fixture, openPlayground, type Playground } from "./playground";

const FIRMWARE = "One error message keeps printf";

async function files(...names: string[]): Promise<Record<string, Buffer>> {
  const entries = names.map(async (name) => [name, await fixture(`fixtures/machine-code/${name}`)]);
  return Object.fromEntries(await Promise.all(entries));
}

async function openFirmware(): Promise<Playground> {
  const app = await openPlayground();
  await app.openExample(FIRMWARE);
  await expectText(app.subject, "print");
  await app.find("append_number");
  await expectText(app.subject, "append_number");
  return app;
}

const views = (app: Playground) => app.page.getByRole("tablist", { name: "Views" });
const outlineRow = (app: Playground, name: string) =>
  app.page.locator(".object-row", { hasText: new RegExp(`^${name}`) });

test("the firmware's chain runs from the script to the source line, and a cut frees real bytes", async () => {
  const app = await openFirmware();
  expect(app.requests.filter((url) => url.endsWith(".wasm"))).toHaveLength(2);
  await expectText(views(app), /^GraphSymbolsSizeCuts$/);
  await expectText(app.page.locator(".chain"), /vectors.*KEEP.*uart_handler.*uart\.c:16.*print.*append_number/);
  await expectCount(app.button("Reduce and share"), 0);

  await app.button("Cut the reference from uart_handler to print").click();
  await expectText(app.page.locator(".subject .status"), "removed");
  await expectText(app.page.locator(".banner-change"), /\d+ bytes/);
});

test("the outline nests members in archives, follows the selection, and opens and closes", async () => {
  const app = await openFirmware();
  const outline = app.page.getByRole("group", { name: "Outline of firmware.tar" });
  await expectInside(outline.locator("[aria-current=true]", { hasText: "append_number" }), outline);
  await expectText(outlineRow(app, "libboard.a"), "2 of 3 loaded");
  await expectText(outlineRow(app, "spi.o"), "never loaded");

  await outlineRow(app, "self_test").click();
  await expectText(app.page.locator(".subject"), /^self_test.*removed/);
  await outlineRow(app, "libboard.a").click();
  await expectCount(outlineRow(app, "print.o"), 0);
  await app.find("append_text");
  await expectInside(outline.locator("[aria-current=true]", { hasText: "append_text" }), outline);
});

test("the recorded arguments are shown, and one that is added is an option like any other", async () => {
  const app = await openFirmware();
  await app.find("self_test");
  await expectText(app.page.locator(".subject .status"), "removed");
  await app.button("Linker").click();
  expect(await app.page.getByRole("textbox", { name: "Recorded arguments" }).inputValue()).toContain("--gc-sections");
  await app.page.getByRole("textbox", { name: "Argument of the linker" }).fill("-u self_test");
  await app.page.keyboard.press("Enter");
  await app.page.keyboard.press("Escape");
  await expectText(app.page.locator(".subject .status"), "alive");
  await app.button("Remove the option: linker -u self_test").click();
  await expectText(app.page.locator(".subject .status"), "removed");
});

test("one measure holds in the table, the treemap and the overview", async () => {
  const app = await openFirmware();
  await app.show("Symbols");
  const firstRow = app.page.getByRole("listbox").getByRole("option").first();
  await app.button("Clear the selection").click();
  await app.button("File").click();
  await expectText(firstRow, /^print/);
  await app.button("RAM").click();
  await expectText(firstRow, /^received.*256 bytes/);
  await expectText(app.page.locator(".ranking"), "bytes of RAM");
  await app.show("Size");
  await app.choose("Grouping", "By library and object");
  await app.button(/^libboard\.a \d+ bytes of RAM/).waitFor();
});

test("Cuts leads with the line of the user's code that keeps a glob, and tries the edit", async () => {
  const app = await openFirmware();
  await app.show("Cuts");
  await app.button("Your code").click();
  await app.page.getByRole("textbox", { name: "Glob for your own code" }).fill("*uart.c");
  await app.page.keyboard.press("Enter");
  await app.page.keyboard.press("Escape");
  await app.page.getByRole("searchbox").fill("append*");
  await app.page.keyboard.press("Enter");
  const exits = app.page.getByRole("region", { name: "In your code" });
  await expectText(exits, /1 place.*uart\.c:16.*print.*Frees \d+ bytes in the file/);
  await app.button(/^Try the edit at/, exits).click();
  await expectText(app.page.locator(".subject .status"), "removed");
});

test("loose objects are linked by their script, which can be edited", async () => {
  const app = await openPlayground();
  const script = String(await fixture("../examples/sources/firmware/firmware.ld"));
  await app.openFiles({ "firmware.ld": script, ...(await files("startup.o", "memory.o", "main.o", "libboard.a")) });
  await expectText(views(app), /^GraphSymbolsSizeCuts$/);
  await expectText(app.editor.locator(".token-keyword"), "SECTIONS");
  await app.find("uart_handler");
  await expectText(app.page.locator(".subject"), /^uart_handler.*alive/);
  await app.show("firmware.ld");
  await app.replaceText(script.replace("KEEP(*(.vectors))", "*(.vectors)"));
  await expectText(app.page.locator(".subject"), /^uart_handler.*removed/);
  await app.replaceText("SECTIONS {\n  .text : { KEEP( }\n}\n");
  await expectText(app.page.locator(".line-error"), "KEEP");
});

test("a finished program says how many of its references are known, and has the views that fit", async () => {
  const app = await openPlayground();
  const references = app.page.getByRole("region", { name: "References" });
  await app.openFiles(await files("bare.elf"));
  await expectText(references, "No references are known");
  await expectText(views(app), /^SymbolsSize$/);
  await app.page.locator(".tile").first().waitFor();
  await app.button("Record the link…").click();
  await expectText(app.page.getByRole("dialog"), "--emit-relocs");
  await app.page.keyboard.press("Escape");

  await app.openFiles(await files("relocations.elf"));
  await expectText(references, "Some references are not known");
  await app.find("append_number");
  await expectText(app.page.locator(".chain"), /uart_handler.*print.*append_number/);
});

test("a .wasm file has chains from its exports", async () => {
  const app = await openPlayground();
  await app.openFiles(await files("uart.wasm"));
  await outlineRow(app, "append_number").click();
  await expectText(app.page.locator(".chain"), /uart_handler.*export.*print.*append_number/);
});

test("a recorded link outlasts a reload, and travels in a permalink and in a file", async () => {
  const app = await openFirmware();
  await app.button("Cut the reference from uart_handler to print").click();
  await expectText(app.page.locator(".subject .status"), "removed");
  await app.page.reload();
  await expectText(app.page.locator(".subject"), /^append_number.*removed/);

  await app.button("Share").click();
  await app.button("The input").click();
  await expectText(app.page.locator(".held"), /^Filesfirmware\.tar \d/);
  const byLink = await openPlayground(await app.permalink());
  await expectText(byLink.page.locator(".subject"), /^append_number.*removed/);
  const byFile = await openPlayground();
  await byFile.openFiles({ "firmware.whyalive": await app.downloaded("Save a file that opens here") });
  await expectText(byFile.page.locator(".subject"), /^append_number.*removed/);
});

test("machine code is shared as a snapshot, which explains and cuts as the original does", async () => {
  const app = await openFirmware();
  await app.button("Share").click();
  const byLink = await openPlayground(await app.permalink());
  const byFile = await openPlayground();
  await byFile.openFiles({ "firmware.snapshot": await app.downloaded("Snapshot") });
  await outlineRow(byFile, "append_number").click();

  for (const reader of [byLink, byFile]) {
    await expectText(reader.page.locator(".chain"), /vectors.*KEEP.*uart\.c:16.*append_number/);
    await expectCount(reader.button("Rules"), 0);
    await reader.button("Cut the reference from uart_handler to print").click();
    await expectText(reader.page.locator(".subject .status"), "removed");
  }
});

test("a recorded link that is cut off gets an error that names the member", async () => {
  const app = await openPlayground();
  await app.openFiles({ "cut.tar": (await fixture("../examples/firmware.tar")).subarray(0, 8000) });
  await expectText(app.page.getByRole("alert"), /cut\.tar.*libboard\.a/s);
});

test("several modules of IR are linked by lld's rules once there is a root, or by the rules that are chosen", async () => {
  const app = await openPlayground();
  await app.openFiles({ "a.ll": "@main = global ptr @b\n@b = external global i8\n", "b.ll": "@b = global i8 0\n" });
  await app.keep("main");
  await app.button("Linker").click();
  await app.button("Auto (lld)").waitFor();
  await app.button("llvm-link").click();
  await expectText(app.options, "linked as by llvm-link");
});

test("a glob is explained by the lines that lead to it, and Back returns to that", async () => {
  const app = await openFirmware();
  await app.find("append_*");
  await expectText(app.subject, "append_*");
  const pane = app.page.getByRole("complementary", { name: "Why" });
  await expectText(pane.locator(".reason"), /symbols .*append_\*.* are alive/);
  await expectText(pane.locator("details[open]").first(), /\.c:\d+.*append_/);

  await pane.locator(".entries .item-link", { hasText: "append_text" }).click();
  await expectText(app.subject, "append_text");
  await app.page.goBack();
  await app.button("What would an edit free?").click();
  expect(await app.page.getByRole("searchbox", { name: "Symbols to get rid of" }).inputValue()).toBe("append_*");

  await app.find("nothing_*");
  await expectText(pane, /nothing_\*/);
  await expectCount(pane.locator("details"), 0);
});
