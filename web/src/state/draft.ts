// Keeps the session, and those that it replaced, across a reload.
import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { createStore, getMany, promisifyRequest } from "idb-keyval";
import { notice } from "./notice";
import { currentSession, DEFAULT_OPTIONS, replaced, restore, type Session, sources } from "./session";
import { isLarge } from "./sources";

const store = createStore("whyalive", "draft");

/** Stored apart, so that a click does not write a large input again. */
const parts: Record<string, ReadonlySignal<unknown>> = {
  sources,
  settings: computed(() => ({ ...currentSession(), sources: [] })),
  replaced: computed(() => replaced.value.filter((session) => !isLarge(session.sources))),
};

export async function restoreDraft() {
  try {
    const stored = await getMany(Object.keys(parts), store);
    const [sources, settings, earlier] = stored as [Session["sources"]?, Session?, Session[]?];
    if (!sources?.length || !settings) return;
    replaced.value = earlier ?? [];
    restore({ ...settings, options: { ...DEFAULT_OPTIONS, ...settings.options }, sources });
  } catch {
    // Storage is blocked, as in some private windows. Saving will say so.
  }
}

/** Commits at once: left to itself, a transaction waits for this page, and is lost if the page closes first. */
function write(entries: [string, unknown][]): Promise<unknown> {
  return store("readwrite", (objects) => {
    for (const [key, value] of entries) objects.put(value, key);
    objects.transaction.commit();
    return promisifyRequest(objects.transaction);
  });
}

export function startSavingDraft() {
  const saved = new Map(Object.entries(parts).map(([key, part]) => [key, part.value]));
  let warned = false;
  effect(() => {
    const changed = Object.entries(parts)
      .map(([key, part]): [string, unknown] => [key, part.value])
      .filter(([key, value]) => saved.get(key) !== value);
    for (const [key, value] of changed) saved.set(key, value);
    write(changed).catch(() => {
      if (!warned) notice.value = { text: "This browser would not store your draft, so a reload will lose it." };
      warned = true;
    });
  });
}
