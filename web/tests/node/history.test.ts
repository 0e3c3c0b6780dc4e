// Walking among cases, and closing and reopening files.
import { expect, test } from "vitest";
import { filesOf, open, openTab, reload, type Tab, type } from "./tab";

test("the history is walked both ways, after its message has gone and after a reload", async () => {
  let tab = await openTab();
  open(tab, { "a.ll": "a" });
  open(tab, { "b.ll": "b" });
  type(tab, " typed");
  tab.goBack();
  tab.dismissNotice();
  tab = await reload(tab);
  expect(filesOf(tab)).toEqual({ "a.ll": "a" });
  tab.goForward();
  expect(filesOf(tab)).toEqual({ "b.ll": "b typed" });
});

test("opening a case after going back keeps the cases that were ahead", async () => {
  const tab = await openTab();
  open(tab, { "a.ll": "a" });
  open(tab, { "b.ll": "b" });
  tab.goBack();
  open(tab, { "c.ll": "c" });
  tab.goBack();
  expect(filesOf(tab)).toEqual({ "a.ll": "a" });
  tab.goBack();
  expect(filesOf(tab)).toEqual({ "b.ll": "b" });
});

test("undoing the closing of a file keeps later edits to the others", async () => {
  const tab = await openTab();
  open(tab, { "a.ll": "a", "b.ll": "b" });
  tab.closeSources(tab.sources.value.slice(1));
  type(tab, " typed");
  tab.notice.value?.action?.run();
  expect(filesOf(tab)).toEqual({ "a.ll": "a typed", "b.ll": "b" });
});

test("adding files can be undone, and what was typed in them can be reopened", async () => {
  const tab = await openTab();
  open(tab, { "a.ll": "a" });
  await tab.addFiles([new File(["b"], "b.ll")]);
  type(tab, " typed");
  tab.notice.value?.action?.run();
  expect(filesOf(tab)).toEqual({ "a.ll": "a" });
  tab.notice.value?.action?.run();
  expect(filesOf(tab)).toEqual({ "a.ll": "a", "b.ll": "b typed" });
});

test("closed files do not push earlier cases out", async () => {
  const tab = await openTab();
  open(tab, { "early.ll": "early" });
  open(tab, { "kept.ll": "" });
  for (let count = 0; count < 2 * tab.HISTORY_DEPTH; count++) {
    tab.addEmptyModule();
    tab.closeSources(tab.sources.value.slice(1));
  }
  tab.goBack();
  expect(filesOf(tab)).toEqual({ "early.ll": "early" });
});

test("the case that goes when the history is full is the one that was changed longest ago", async () => {
  const tab = await openTab();
  for (let number = 0; number < tab.HISTORY_DEPTH; number++) open(tab, { "a.ll": `case ${number};` });
  while (tab.previousCase.value) tab.goBack();
  type(tab, " typed");
  tab.goForward();
  tab.goForward();
  open(tab, { "a.ll": "one too many" });
  expect(reachableText(tab)).toContain("case 0; typed");
  expect(reachableText(tab)).not.toContain("case 1;");
});

/** All the text that the user can get at by going back and forward and reopening files. */
function reachableText(tab: Tab): string {
  const start = tab.caseId.value;
  const texts: string[] = [];
  while (tab.previousCase.value) tab.goBack();
  for (;;) {
    for (const { content } of tab.sources.value) texts.push(String(content));
    for (const { source } of tab.closedSources.value) texts.push(String(source.content));
    if (!tab.nextCase.value) break;
    tab.goForward();
  }
  while (tab.caseId.value !== start) tab.goBack();
  return texts.join("\n");
}

/** A linear congruential generator. The function gives a whole number below its argument. */
function seededRandom(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** A tab, and what the user remembers typing in it: for each case, the one that was changed last at the end. */
interface User {
  tab: Tab;
  typed: Map<string, string[]>;
}

const ACTIONS = [
  "open",
  "open",
  "open",
  "type",
  "type",
  "type",
  "add",
  "close",
  "reopen",
  "undo",
  "undo",
  "back",
  "back",
  "forward",
  "reload",
] as const;

async function act(user: User, action: (typeof ACTIONS)[number], word: string, random: (bound: number) => number) {
  const { tab, typed } = user;
  const before = tab.currentCase.value;
  if (action === "open") open(tab, { "a.ll": "", "b.ll": "" });
  if (action === "type") {
    tab.showSource(random(before.sources.length));
    type(tab, word);
  }
  if (action === "add") tab.addEmptyModule();
  if (action === "close") tab.closeSources(before.sources.slice(before.activeSource, before.activeSource + 1));
  if (action === "reopen") tab.reopenSource(before.closedSources[random(before.closedSources.length)]?.source.id ?? "");
  if (action === "undo") tab.notice.value?.action?.run();
  if (action === "back") tab.goBack();
  if (action === "forward") tab.goForward();
  if (action === "reload") user.tab = await reload(tab);

  const after = tab.currentCase.value;
  const isChanged = after.id === before.id && after.sources !== before.sources;
  if (action !== "open" && !isChanged) return;
  const words = typed.get(after.id) ?? [];
  if (action === "type") words.push(word);
  typed.delete(after.id);
  typed.set(after.id, words);
  const [oldest] = typed.keys();
  if (typed.size > tab.HISTORY_DEPTH && oldest) typed.delete(oldest);
}

function lostWords({ tab, typed }: User): string[] {
  // Walking replaces the message, whose Undo the next step may use.
  const message = tab.notice.value;
  const text = reachableText(tab);
  tab.notice.value = message;
  return [...typed.values()].flat().filter((word) => !text.includes(word));
}

test.each([1, 2, 3])("random work in two tabs leaves all typed text reachable (seed %i)", async (seed) => {
  const random = seededRandom(seed);
  const users: User[] = [];
  for (let count = 0; count < 2; count++) {
    const user = { tab: await openTab(), typed: new Map() };
    await act(user, "open", "", random);
    users.push(user);
  }
  for (let step = 0; step < 400; step++) {
    const user = users[random(users.length)];
    const action = ACTIONS[random(ACTIONS.length)];
    if (!user || !action) throw new Error("the generator is out of range");
    await act(user, action, `<${step}>`, random);
    // A walk stores the draft at each stop, which takes too long to do after every step.
    if (action === "reload" || step % 25 === 0) expect(lostWords(user), `after step ${step}`).toEqual([]);
  }
  expect(users.flatMap(lostWords)).toEqual([]);
  for (const { tab, typed } of users) expect(typed.size).toBe(tab.HISTORY_DEPTH);
});
