// Which browser tab this is. The id is in sessionStorage, which outlasts a reload, and an open tab holds a lock on it.
import { randomId } from "../case";

const KEY = "whyalive.tab";
const LOCK_PREFIX = "whyalive tab ";

export interface Tab {
  id: string;
  /** The id that it had before a reload. A duplicated tab has its original's here, and another `id`. */
  formerId: string | null;
}

export async function claimTab(): Promise<Tab> {
  const formerId = sessionStorage.getItem(KEY);
  let id = formerId ?? randomId();
  while (!(await tryToLock(id))) id = randomId();
  sessionStorage.setItem(KEY, id);
  return { id, formerId };
}

/** The ids of the tabs that are open now. */
export async function openTabs(): Promise<string[]> {
  const locks = await navigator.locks?.query();
  return (locks?.held ?? []).map(({ name = "" }) => name.replace(LOCK_PREFIX, ""));
}

/** Holds the lock until the page is gone. A page that is served over plain HTTP has no locks. */
function tryToLock(id: string): Promise<boolean> {
  if (!navigator.locks) return Promise.resolve(true);
  return new Promise((resolve, reject) => {
    function hold(lock: Lock | null) {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    }
    navigator.locks.request(LOCK_PREFIX + id, { ifAvailable: true }, hold).catch(reject);
  });
}
