// Web pages that hold a case, opened from the disk with the network off.
import { expect, test } from "vitest";
import { folderWith, NEW_BUILD, OLD_BUILD, onDisk, savedByCommand } from "./command";
import { expectCount, expectText, fixture, openPlayground, type Playground } from "./playground";

async function save(app: Playground): Promise<Buffer> {
  await app.button("Share").click();
  return app.downloaded("Save as a web page");
}

test("machine code is saved as a snapshot, and opens on the same selection and cuts", async () => {
  const author = await openPlayground();
  await author.openExample("One error message");
  await author.button("Cut the reference from uart_handler to print").first().click();
  await expectText(author.page.locator(".subject"), /^print.*removed/);
  const page = await save(author);
  expect(page.length).toBeLessThan(4_000_000);

  const reader = await openPlayground(onDisk(page));
  await expectText(reader.page.locator(".subject"), /^print.*removed/);
  await expectText(reader.verdict, String(await author.verdict.textContent()));
  await expectText(reader.page.getByRole("tablist", { name: "Files" }), "firmware.tar.snapshot");
  await reader.node("print").waitFor();
});

test("IR stays editable, outlasts a reload, and is saved again from the saved page", async () => {
  const first = await openPlayground(savedByCommand(folderWith({ "app.ll": OLD_BUILD }), "app.ll"));
  await first.typeAtEnd("@spare = internal global i8 0\n");
  await expectText(first.verdict, "4 alive1 removed");
  await first.page.reload();
  await expectText(first.verdict, "4 alive1 removed");
  await first.find("spare");
  const page = await save(first);
  expect(await first.permalink()).toMatch(/^http:\/\/127\.0\.0\.1:5173\/#v1:/);

  const second = await openPlayground(onDisk(page));
  await expectText(second.page.locator(".subject"), /^spare.*removed/);
  await second.show("Output");
  await expectText(second.page.locator(".diff-removed"), "@spare");
  const third = await save(second);
  expect(Math.abs(third.length - page.length)).toBeLessThan(100);
});

test("a reload shows the new case of a page that was written anew", async () => {
  const folder = folderWith({ "old.ll": OLD_BUILD, "new.ll": NEW_BUILD });
  const app = await openPlayground(savedByCommand(folder, "old.ll"));
  await expectText(app.verdict, "4 alive");
  savedByCommand(folder, "new.ll");
  await app.page.reload();
  await expectText(app.verdict, "5 alive");
});

test("a comparison is saved with both sides, and the examples come along", async () => {
  const folder = folderWith({ "old.ll": OLD_BUILD, "new.ll": NEW_BUILD });
  const first = await openPlayground(savedByCommand(folder, "old.ll --vs new.ll"));
  const app = await openPlayground(onDisk(await save(first)));
  await expectText(app.table("Added"), /log.*digits/);
  await app.openExample("One error message");
  await expectText(app.page.locator(".chain"), /uart_handler.*print/);
});

test("names that would end a script stay text", async () => {
  const markup = "</script><img id=injected src=x><!--<script>$&";
  const author = await openPlayground();
  await author.openFiles({ "<script id=injected>.ll": `@"${markup}" = global i8 0\n` });
  await expectText(author.verdict, "1 alive");
  await author.find("injected");
  await expectText(author.subject, markup);

  const reader = await openPlayground(onDisk(await save(author)));
  await expectText(reader.subject, markup);
  await reader.button("Share").click();
  await expectText(reader.page.locator(".held"), "<script id=injected>.ll");
  await expectCount(reader.page.locator("#injected"), 0);
});

test("a saved page is an input of the playground", async () => {
  const folder = folderWith({ "firmware.tar": await fixture("../examples/firmware.tar") });
  const page = await fixture(savedByCommand(folder, "firmware.tar"));
  const app = await openPlayground();
  await app.openFiles({ "saved.html": page });
  await expectText(app.page.getByRole("tablist", { name: "Files" }), "firmware.tar.snapshot");
});

test("a snapshot that was opened loses its folders when it is shared", async () => {
  const { Workspace } = await import("../../pkg/node.js");
  const workspace = new Workspace();
  workspace.setInput(0, "/home/ana/app.ll", Buffer.from(OLD_BUILD));
  workspace.load({});
  const app = await openPlayground();
  await app.openFiles({ "app.snapshot": Buffer.from(workspace.snapshot()) });
  const modules = async (of: Playground) => JSON.parse(String(await of.downloaded("JSON report"))).modules;
  const reader = await openPlayground(onDisk(await save(app)));
  expect(await modules(app)).toMatchObject([{ name: "/home/ana/app.ll" }]);
  await reader.button("Share").click();
  expect(await modules(reader)).toMatchObject([{ name: "app.ll" }]);
});
