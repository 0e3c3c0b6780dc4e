// The map that the graph of a large program opens on, and the way from the treemap to the smallest symbol.
import { expect, test } from "vitest";
import { expectCount, expectInside, expectText, openPlayground, type Playground } from "./playground";

const SMALLEST_READABLE_PIXELS = 9;

const inStd = (namespace: string, index: number) =>
  `_ZNSt${namespace.length}${namespace}4f${String(index).padStart(3, "0")}Ev`;

function define(name: string, callees: string[]): string {
  const calls = callees.map((callee) => `  call void @${callee}()\n`).join("");
  return `define ${name === "main" ? "" : "internal "}void @${name}() {\n${calls}  ret void\n}\n`;
}

/** `app::run` keeps a chain of 150 functions in `std::regex`, whose last calls half of the 100 in `std::io`. */
function largeProgram(): string {
  const io = Array.from({ length: 100 }, (_, index) => inStd("io", index));
  const regex = Array.from({ length: 150 }, (_, index) =>
    define(inStd("regex", index), index < 149 ? [inStd("regex", index + 1)] : io.slice(0, 50)),
  );
  return [
    define("main", ["_ZN3app3runEv", inStd("io", 0)]),
    define("_ZN3app3runEv", [inStd("regex", 0)]),
    ...regex,
    ...io.map((name) => define(name, [])),
  ].join("");
}

async function openMap(): Promise<Playground> {
  const app = await openPlayground();
  await app.openFiles({ "app.ll": largeProgram() });
  await app.node("std::regex").waitFor();
  return app;
}

test("a large program opens on readable groups, the user's own first, and says what brings in the largest", async () => {
  const app = await openMap();
  const regions = app.page.locator(".node-region");
  await expectText(regions.first(), /^your code/);
  await expectText(app.node("std::io"), /50 instructions.*50\.0% removed/);
  await expectText(app.page.locator(".map-headline"), /std::regex.*which your app::run keeps/);
  await expectCount(regions, 3);
  for (const region of await regions.all()) {
    await expectInside(region, app.page.locator(".graph-stage"));
    const pixels = await region
      .locator("text")
      .last()
      .evaluate((text: SVGTextElement) => {
        return Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0);
      });
    expect(pixels).toBeGreaterThanOrEqual(SMALLEST_READABLE_PIXELS);
  }
});

test("a group opens into its largest symbols, and Overview leads back from one of them", async () => {
  const app = await openMap();
  const drawer = app.page.getByRole("region", { name: "Group" });
  await app.node("std::regex").click();
  await expectText(drawer.locator(".region-row").first(), /f149.*51 instructions/);

  await drawer.getByRole("button", { name: /f149/ }).click();
  await expectText(app.subject, "std::regex::f149");
  await expectCount(app.page.locator(".node-region"), 0);
  await app.button("Overview").click();
  await expectCount(app.page.locator(".node-region"), 3);
});

test("an arrow lists its references, and cutting one frees what it promised", async () => {
  const app = await openMap();
  await expectText(app.verdict, /202 alive50 removed/);
  await app.page.getByRole("button", { name: /^1 reference from your code to std::regex/ }).press("Enter");
  const drawer = app.page.getByRole("region", { name: "Group" });
  await expectText(drawer, /from app::run.*frees 398 instructions/);
  await app.button("Cut the reference from app::run to std::regex::f000", drawer).click();
  await expectText(app.verdict, /3 alive249 removed/);
});

test("the map can be switched off, and a small input has none", async () => {
  const app = await openPlayground();
  await app.node("ping").waitFor();
  await expectCount(app.page.locator(".node-region"), 0);

  await app.openFiles({ "app.ll": largeProgram() });
  await app.node("std::regex").waitFor();
  await app.button("Show").click();
  await app.page.getByRole("checkbox", { name: /as a map/ }).uncheck();
  await app.node("main").waitFor();
  await expectCount(app.page.locator(".node-region"), 0);
});

test("a symbol that is too small for a box of the treemap is one click away", async () => {
  const app = await openPlayground();
  await app.openFiles({ "app.ll": `${largeProgram()}@no_instructions = global i8 0\n` });
  await app.show("Size");
  await app.button("no_instructions", app.page.getByRole("navigation", { name: "Too small to draw" })).click();
  await expectText(app.subject, "no_instructions");
});
