// A browser tab without a browser: its own copy of `state/` and its own session storage, over one shared IndexedDB.
import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { beforeEach, expect, vi } from "vitest";
import { InProcessWorker } from "./worker";

beforeEach(() => {
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("Worker", InProcessWorker);
  vi.stubGlobal("navigator", {});
});

export type Tab = Awaited<ReturnType<typeof openTab>>;

export async function openTab(session = new Map<string, string>()) {
  vi.resetModules();
  vi.stubGlobal("sessionStorage", {
    getItem: (key: string) => session.get(key) ?? null,
    setItem: (key: string, value: string) => session.set(key, value),
  });
  const state = {
    ...(await import("../../src/state/analysis")),
    ...(await import("../../src/state/current")),
    ...(await import("../../src/state/draft/draft")),
    ...(await import("../../src/state/editor")),
    ...(await import("../../src/state/explanation")),
    ...(await import("../../src/state/history")),
    ...(await import("../../src/state/notice")),
    ...(await import("../../src/state/open")),
    ...(await import("../../src/state/options")),
    ...(await import("../../src/state/permalink")),
    ...(await import("../../src/state/sources")),
  };
  await state.startDraft();
  return { ...state, session };
}

export function reload(tab: Tab): Promise<Tab> {
  return openTab(tab.session);
}

export function open(tab: Tab, files: Record<string, string | Blob>): void {
  const sources = Object.entries(files).map(([name, content]) => ({ name, content }));
  tab.openCase("Opened.", { sources });
}

/** The open files, by name. */
export function filesOf(tab: Tab): Record<string, string | Blob> {
  return Object.fromEntries(tab.sources.value.map(({ name, content }) => [name, content]));
}

/** Appends to the file in the editor. */
export function type(tab: Tab, text: string): void {
  const source = tab.sources.value[tab.activeSource.value];
  if (!source) throw new Error("no file is open");
  tab.editSource(source.id, `${source.content}${text}`);
}

export async function analysed(tab: Tab): Promise<void> {
  await expect.poll(() => tab.isSettled.value, { interval: 5 }).toBe(true);
}
