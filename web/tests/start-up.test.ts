import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { START_UP_BUDGET } from "../../scripts/lib/site.js";
import { chainModule, expectText, openPlayground } from "./playground";

const isWasm = (url: string) => url.endsWith(".wasm");

test("the first graph is drawn within the budget, and the full build waits for a large input", async () => {
  const app = await openPlayground();
  await app.node("main").waitFor();
  const download = async (url: string) => gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length;
  const sizes = await Promise.all(app.requests.map(download));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(START_UP_BUDGET);
  expect(app.requests.filter(isWasm)).toHaveLength(1);

  await app.openFiles({ "chain.ll": chainModule(4000) });
  await expectText(app.verdict, "4,000 removed");
  expect(app.requests.filter(isWasm)).toHaveLength(2);
});

test("a question that the small build lacks is answered for the last good input", async () => {
  const app = await openPlayground();
  await app.typeAtEnd("@spare = internal global i8 0\n");
  await expectText(app.verdict, "4 removed");
  await app.typeAtEnd("@broken = global i32 ) 0\n@next = global i32 0\n");
  await app.page.getByRole("alert").waitFor();
  await app.show("Output");
  await expectText(app.page.locator(".diff-removed"), "@spare");
  expect(app.requests.filter(isWasm)).toHaveLength(2);
});

test("the full build is fetched while a file is chosen, and serves every later worker", async () => {
  const app = await openPlayground();
  app.page.once("filechooser", () => {});
  await app.chooseFromOpenMenu("Open files");
  await expect.poll(() => app.requests.filter(isWasm)).toHaveLength(2);

  let workers = 0;
  app.page.on("worker", () => workers++);
  const padding = "; padding\n".repeat(500_000);
  await app.openFiles({ "first.ll": chainModule(10) + padding });
  await expectText(app.verdict, "10 removed");
  expect(workers).toBe(0);
  // Only a new worker gets the memory of a large input back.
  await app.openFiles({ "second.ll": chainModule(20) + padding });
  await expectText(app.verdict, "20 removed");
  expect(workers).toBe(1);
  expect(app.requests.filter((url) => url.includes("whyalive_bg"))).toHaveLength(1);
});

test("nothing is fetched ahead for a user who saves data", async () => {
  const app = await openPlayground();
  await app.page.evaluate(() => Object.defineProperty(navigator, "connection", { value: { saveData: true } }));
  await app.openFiles({ "chain.ll": chainModule(10) });
  await expectText(app.verdict, "10 removed");
  expect(app.requests.filter(isWasm)).toHaveLength(1);
});
