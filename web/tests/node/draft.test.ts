// What a reload and a new tab get back.
import { createStore, setMany } from "idb-keyval";
import { expect, test } from "vitest";
import releasedDraft from "../fixtures/draft-0.1.0.json";
import { filesOf, open, openTab, reload, type } from "./tab";

test("each tab gets its own whole case back", async () => {
  const first = await openTab();
  open(first, { "first.ll": "one" });
  first.setOptions({ keep: ["main"] });
  const second = await openTab();
  open(second, { "second.ll": "two" });
  second.addCuts([{ from: "@a", to: "@b" }]);
  type(first, " typed");
  first.select("@main");
  first.setViewSettings("symbols", { search: "ma", sort: "name" });
  first.showView("symbols");
  second.select("@b");

  const firstAgain = await reload(first);
  expect(filesOf(firstAgain)).toEqual({ "first.ll": "one typed" });
  expect(firstAgain.currentCase.value).toMatchObject({
    options: { keep: ["main"], cuts: [] },
    selection: "@main",
    view: "symbols",
    viewSettings: { symbols: { search: "ma", sort: "name" } },
  });
  const secondAgain = await reload(second);
  expect(filesOf(secondAgain)).toEqual({ "second.ll": "two" });
  expect(secondAgain.options.value).toMatchObject({ keep: [], cuts: [{ from: "@a", to: "@b" }] });
});

test("a new tab gets the latest work, with that of the other tabs behind it", async () => {
  const first = await openTab();
  open(first, { "a.ll": "shared" });
  const second = await openTab();
  type(second, " second");
  const typedAt = Date.now();
  await expect.poll(Date.now, { interval: 1 }).toBeGreaterThan(typedAt);
  type(first, " first");
  // A reload is not work.
  await reload(second);

  const third = await openTab();
  expect(filesOf(third)).toEqual({ "a.ll": "shared first" });
  third.goBack();
  expect(filesOf(third)).toEqual({ "a.ll": "shared second" });
});

test("a large file is kept while its case is the current one, and named as missing afterwards", async () => {
  let tab = await openTab();
  open(tab, { "large.bc": new Blob([new Uint8Array(4 * 1024 * 1024 + 1)]), "small.ll": "typed" });
  tab = await reload(tab);
  expect(Object.keys(filesOf(tab))).toEqual(["large.bc", "small.ll"]);
  open(tab, { "next.ll": "" });
  tab = await reload(tab);
  tab.goBack();
  expect(filesOf(tab)).toEqual({ "small.ll": "typed" });
  expect(tab.missingSources.value).toEqual(["large.bc"]);
});

// Never change the fixture: it is what version 0.1.0 left in IndexedDB, and its like are in users' browsers.
test("a draft that version 0.1.0 stored opens, with the cases behind it, and lasts", async () => {
  await setMany(Object.entries(releasedDraft), createStore("whyalive", "draft"));
  const tab = await reload(await openTab());
  expect(filesOf(tab)).toEqual({
    "a.ll": "define void @main() {\n  call void @f()\n  ret void\n}\ndeclare void @f()\n",
    "b.ll": "define void @f() {\n  ret void\n}\n",
  });
  expect(tab.currentCase.value).toMatchObject({
    options: { keep: ["main"], cuts: [{ from: "@main", to: "@f" }], linker: "llvm-link" },
    selection: "@f",
    view: "symbols",
  });
  tab.goBack();
  expect(filesOf(tab)).toEqual({ "early.ll": "@early = global i32 0\n" });
});
