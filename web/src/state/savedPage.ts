// A saved web page: one HTML file that holds the page and a case. This opens that case, and makes such a file.
import { CASE_ELEMENT_ID, SAVED_PAGE_TEMPLATE, withCase } from "../../../scripts/lib/saved-page.js";
import { pageError } from "../engine/failure";
import type { SharedCase } from "../engine/service";
import { engine } from "./engine";
import { showCase } from "./history";
import { openPermalink } from "./open";

const OPENED_KEY = "whyalive.opened";

const caseElement = document.getElementById(CASE_ELEMENT_ID);

/** If this is a saved page, its text before anything is drawn. */
const ownText = caseElement && `<!doctype html>\n${document.documentElement.outerHTML}`;

/** After a reload the draft has the case with its edits, unless the file has been written anew since. */
export async function openSavedCase(): Promise<void> {
  const permalink = caseElement?.textContent;
  if (!permalink) return;
  // A permalink ends in its checksum.
  const wasOpenedLast = noteOpening(`${permalink.length} ${permalink.slice(-16)}`);
  const isRestored = wasOpenedLast && showCase(history.state?.caseId);
  if (!isRestored) await openPermalink(permalink);
}

/** Says whether the saved case that this tab opened before was the same. */
function noteOpening(digest: string): boolean {
  try {
    const last = sessionStorage.getItem(OPENED_KEY);
    sessionStorage.setItem(OPENED_KEY, digest);
    return last === digest;
  } catch {
    // Without storage there is no draft either.
    return false;
  }
}

export async function makeSavedPage(shared: SharedCase): Promise<string> {
  const page = ownText ?? (await fetchTemplate());
  return withCase(page, await engine.encodePermalink("", shared));
}

async function fetchTemplate(): Promise<string> {
  const response = await fetch(SAVED_PAGE_TEMPLATE, { cache: "no-cache" }).catch(() => null);
  if (response?.ok) return response.text();
  throw pageError("The page to save could not be fetched.", "Check the connection, then try again.");
}
