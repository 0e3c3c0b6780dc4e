// Keeps each browser tab's cases across a reload. A new tab starts from the work that was done last, in any tab.
import { effect } from "@preact/signals";
import { caseHistory } from "../history";
import { notice } from "../notice";
import { DraftStore } from "./store";
import { claimTab, openTabs } from "./tabs";

/** Restores the draft, if there is one, and from then on stores every change. */
export async function startDraft(): Promise<void> {
  let hasWarned = false;
  function warn() {
    if (!hasWarned) notice.value = { text: "This browser would not store your draft, so a reload will lose it." };
    hasWarned = true;
  }

  try {
    const { id, formerId } = await claimTab();
    const store = new DraftStore(id);
    const restored = await store.read(formerId);
    if (restored) caseHistory.value = restored;
    effect(() => {
      store.write(caseHistory.value).catch(warn);
    });
    openTabs()
      .then((open) => store.removeOldDrafts(open))
      .catch(warn);
  } catch {
    // Storage is blocked, as in some private windows.
    warn();
  }
}
