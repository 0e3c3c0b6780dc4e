// An answer belongs to the input and the options that it is shown for.
import { effect } from "@preact/signals";
import { expect, test } from "vitest";
import { analysed, open, openTab, type Tab, type } from "./tab";

const PROGRAM = "define void @main() {\n  call void @f()\n  ret void\n}\ndefine internal void @f() {\n  ret void\n}\n";

async function openAnalysing(files: Record<string, string>): Promise<Tab> {
  const tab = await openTab();
  open(tab, files);
  tab.startAnalysing();
  tab.startExplaining();
  await analysed(tab);
  return tab;
}

test("no case is ever shown with another's analysis, however fast they change", async () => {
  const tab = await openAnalysing({ "a.ll": PROGRAM });
  const seen = new Set<string>();
  effect(() => {
    if (tab.summary.value) seen.add(`${tab.sources.value[0]?.name} ${tab.summary.value.modules[0]?.name}`);
  });
  open(tab, { "b.ll": "@b = global i8 0\n" });
  open(tab, { "broken.ll": "@c = global ) 0\n@d = global i8 0\n" });
  await analysed(tab);
  expect(tab.failure.value?.place?.file).toBe("broken.ll");
  tab.goBack();
  tab.goBack();
  tab.goForward();
  await analysed(tab);
  expect([...seen]).toEqual(["a.ll a.ll", "b.ll b.ll"]);
});

test("text that does not parse keeps the last analysis on show, but not as a fresh one", async () => {
  const tab = await openAnalysing({ "a.ll": PROGRAM });
  expect(tab.freshAnalysis.value?.summary.counts.alive).toBe(2);
  type(tab, "@c = global ) 0\n@d = global i8 0\n");
  expect(tab.freshAnalysis.value).toBeNull();
  await analysed(tab);
  expect(tab.freshAnalysis.value).toBeNull();
  expect(tab.summary.value?.counts.alive).toBe(2);
});

test("each option in force is removed by itself", async () => {
  const tab = await openTab();
  open(tab, { "a.ll": PROGRAM });
  tab.setOptions({
    keep: ["main", "api_*"],
    llvm: 14,
    pass: "globalopt",
    with: ["vfe"],
    without: ["comdat"],
    stage: 165,
  });
  const texts = () => tab.optionsInForce(tab.options.value).map(({ text }) => text);
  expect(texts()).toEqual(["keep main", "keep api_*", "LLVM 14", "globalopt", "vfe on", "comdat off", "stage 165"]);
  while (texts().length > 0) {
    const others = texts().slice(1);
    tab.setOptions(tab.optionsInForce(tab.options.value)[0]?.removal ?? {});
    expect(texts()).toEqual(others);
  }
});

test("an explanation scrolls the editor but never takes the cursor, and does not even scroll after typing", async () => {
  const tab = await openAnalysing({ "a.ll": PROGRAM });
  tab.select("@f");
  await expect.poll(() => tab.editorRequest.value).toMatchObject({ span: { line: 5 }, takesFocus: false });
  const request = tab.editorRequest.value;
  tab.select("@main");
  type(tab, "\n");
  await expect.poll(() => tab.explanation.value?.why?.id).toBe("@main");
  expect(tab.editorRequest.value).toBe(request);
});

test.each(["llvm", "value-tree"] as const)("a new %s case has a root and no options", async (language) => {
  const tab = await openAnalysing({ "a.ll": PROGRAM });
  tab.setOptions({ keep: ["f"] });
  tab.openNew(language);
  await analysed(tab);
  expect(tab.summary.value).toMatchObject({ language, counts: { alive: 1, removed: 0, errors: 0, warnings: 0 } });
  expect(tab.optionsInForce(tab.options.value)).toEqual([]);
});
