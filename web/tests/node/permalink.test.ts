// What a permalink holds, and the forms in which it comes back.
import { expect, test } from "vitest";
import { DEFAULT_VIEW_SETTINGS, decodeView, encodeView } from "../../src/state/views";
import { filesOf, open, openTab } from "./tab";

const BASE = "https://example.org/";

test("a permalink holds what is set in each view", async () => {
  const author = await openTab();
  open(author, { "a.ll": "@a = global i8 0\n" });
  author.setViewSettings("graph", { step: 3, camera: { direction: "TB", x: 1.5, y: -2, scale: 0.5 } });
  author.setViewSettings("symbols", { search: "two words", sort: "retained", descending: true });
  author.setViewSettings("size", { grouping: "crate", zoom: "std" });
  author.setViewSettings("cuts", { glob: "core::*" });
  author.showView("size");

  const reader = await openTab();
  await reader.openPermalink(await author.makePermalink(BASE));
  expect(reader.caseHistory.value.cases).toHaveLength(2);
  expect(reader.view.value).toBe("size");
  expect(reader.viewSettings.value).toEqual(author.viewSettings.value);
});

test.each<[string, (permalink: string) => string]>([
  ["in angle brackets", (permalink) => `<${permalink}>`],
  ["with its colon escaped", (permalink) => permalink.replace("#v1:", "#v1%3A")],
  ["with its hash escaped too", (permalink) => permalink.replace("#v1:", "%23v1%3A")],
])("a pasted permalink opens %s", async (_, mangle) => {
  const tab = await openTab();
  open(tab, { "a.ll": "@a = global i8 0\n" });
  const permalink = await tab.makePermalink(BASE);
  open(tab, { "other.ll": "" });
  await tab.openPasted(mangle(permalink));
  expect(filesOf(tab)).toEqual({ "a.ll": "@a = global i8 0\n" });
});

test("a permalink that was saved as UTF-16 opens", async () => {
  const tab = await openTab();
  open(tab, { "a.ll": "@a = global i8 0\n" });
  const saved = Buffer.from(`\ufeff${await tab.makePermalink(BASE)}\r\n`, "utf16le");
  open(tab, { "other.ll": "" });
  await tab.openFiles([new File([saved], "case.whyalive")]);
  expect(filesOf(tab)).toEqual({ "a.ll": "@a = global i8 0\n" });
});

test("a view without settings is written as version 0.1.0 wrote it", () => {
  expect(encodeView("types", DEFAULT_VIEW_SETTINGS)).toBe("types");
  expect(decodeView("types")).toEqual({ view: "types", viewSettings: DEFAULT_VIEW_SETTINGS });
});

test.each([
  "graph {",
  "graph null",
  "unknown",
  'graph {"graph":{"step":-1,"nodes":1e9,"openFolds":[1],"camera":{"x":0,"y":0,"scale":0,"direction":"LR"}}}',
  'graph {"symbols":{"sort":"colour","search":7},"size":[],"__proto__":{"cuts":{"glob":1}}}',
])("damaged settings get their defaults: %s", (text) => {
  expect(decodeView(text)).toEqual({ view: "graph", viewSettings: DEFAULT_VIEW_SETTINGS });
});
