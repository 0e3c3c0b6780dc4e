// The form of a saved web page. The build, the page and the command all import this, so it uses nothing of Node's.

/** The file of the site that is a saved page without a case. */
export const SAVED_PAGE_TEMPLATE = "saved-page.html";

/** The element that holds the case. The crate finds it by this id too, which therefore never changes. */
export const CASE_ELEMENT_ID = "whyalive-case";

/** It is not run, whatever it holds. */
export const CASE_START_TAG = `<script type="text/plain" id="${CASE_ELEMENT_ID}">`;

/**
 * A saved page with another case in it.
 * @param {string} page
 * @param {string} permalink Without a base. It is base 64, so no name in the case can end the element.
 */
export function withCase(page, permalink) {
  const tag = page.indexOf(CASE_START_TAG);
  if (tag < 0) throw new Error(`${SAVED_PAGE_TEMPLATE} is not the one that was built: it has no place for a case`);
  const start = tag + CASE_START_TAG.length;
  return page.slice(0, start) + permalink + page.slice(page.indexOf("</script>", start));
}
