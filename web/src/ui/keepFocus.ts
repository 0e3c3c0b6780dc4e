/**
 * A control often removes itself, as "Cut" does, and a browser then drops the focus to the start of the page.
 * This gives it to the nearest region around the control, which is any element with `tabindex="-1"`.
 */
export function keepFocusWithin(root: HTMLElement): void {
  let focused: EventTarget | null = null;
  let regions: HTMLElement[] = [];

  root.addEventListener("focusin", (event) => {
    focused = event.target;
    regions = event.composedPath().filter(isRegion);
  });

  const observer = new MutationObserver(() => {
    const wasRemoved = focused instanceof Element && !focused.isConnected;
    if (!wasRemoved || document.activeElement !== document.body) return;
    regions.find((region) => region.isConnected)?.focus({ preventScroll: true });
  });
  observer.observe(root, { childList: true, subtree: true });
}

function isRegion(target: EventTarget): target is HTMLElement {
  return target instanceof HTMLElement && target.getAttribute("tabindex") === "-1";
}
