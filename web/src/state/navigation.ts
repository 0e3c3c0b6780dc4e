// The address bar: permalinks and served files come in through it, and Back and Forward walk through selections and cases.
import { batch, computed } from "@preact/signals";
import { caseId, select, selection, showView, view } from "./current";
import { showCase } from "./history";
import { showError } from "./notice";
import { openPermalink } from "./open";
import { isPermalink } from "./permalink";
import { keyOfServedFiles, openServedFiles } from "./served";
import type { View } from "./views";

/** Safari throws after 100 changes to its history in 30 seconds. A burst and this pace add up to 90. */
const LONGEST_BURST = 30;
const MILLISECONDS_PER_CHANGE = 500;

/** What an entry of the browser's history holds. */
interface Place {
  caseId: string;
  selection: string | null;
  view: View;
}

const currentPlace = computed<Place>(() => ({ caseId: caseId.value, selection: selection.value, view: view.value }));

/** Where `whyalive share` points unless told otherwise. */
const DEFAULT_BASE = "http://127.0.0.1:5173/";

/** Where permalinks point. The address of a saved page would give away the folders that it is in. */
export function baseAddress(): string {
  return location.protocol === "file:" ? DEFAULT_BASE : location.origin + location.pathname + location.search;
}

/** Opens what follows the `#` and takes it out of the address, even if it is damaged, so that a reload keeps edits. */
export async function openAddress(): Promise<void> {
  const fragment = location.hash;
  const key = keyOfServedFiles(fragment);
  try {
    if (key) await openServedFiles(key);
    else if (fragment !== "" && (await isPermalink(fragment))) await openPermalink(fragment);
    else return;
    history.replaceState(history.state, "", location.href.replace(/#.*/, ""));
  } catch (error) {
    showError(error);
  }
}

export function startNavigation(): void {
  addEventListener("hashchange", openAddress);
  addEventListener("popstate", ({ state }) => restorePlace(state));
  const recordSoon = rateLimited(recordPlace);
  currentPlace.subscribe(recordSoon);
}

function restorePlace(place: Place | null): void {
  batch(() => {
    if (!place || !showCase(place.caseId)) return;
    select(place.selection);
    showView(place.view);
  });
}

/** A new case or selection is a new entry. A new view only updates the entry. */
function recordPlace(): void {
  const place = currentPlace.peek();
  const recorded: Place | null = history.state;
  if (!recorded?.caseId) history.replaceState(place, "");
  else if (recorded.caseId !== place.caseId || recorded.selection !== place.selection) history.pushState(place, "");
  else if (recorded.view !== place.view) history.replaceState(place, "");
}

/** Runs `task` at once while the allowance lasts. Later calls collapse into one run when there is more. */
function rateLimited(task: () => void): () => void {
  let allowance = LONGEST_BURST;
  let isOwed = false;

  function run() {
    isOwed = allowance === 0;
    if (isOwed) return;
    if (allowance === LONGEST_BURST) setTimeout(refill, MILLISECONDS_PER_CHANGE);
    allowance--;
    task();
  }

  function refill() {
    allowance++;
    if (allowance < LONGEST_BURST) setTimeout(refill, MILLISECONDS_PER_CHANGE);
    if (isOwed) run();
  }

  return run;
}
