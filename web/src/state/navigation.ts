// The address bar: links come in through it, and back and forward walk through selections.
import { batch, effect } from "@preact/signals";
import { openLink } from "./open";
import { generation, selection, type View, view } from "./session";
import { isLink } from "./sources";

interface Place {
  session: string;
  selection: string | null;
  view: View;
}

const sessionId = () => `${performance.timeOrigin}:${generation.value}`;

/** Opens the link in the address, then takes it out, so that a reload keeps later edits. */
export async function openLinkInAddress() {
  const link = location.hash;
  if (isLink(link) && (await openLink(link))) history.replaceState(history.state, "", baseAddress());
}

export function baseAddress(): string {
  return location.origin + location.pathname + location.search;
}

export function startNavigation() {
  addEventListener("hashchange", openLinkInAddress);

  addEventListener("popstate", ({ state }: { state: Place | null }) => {
    if (state?.session !== sessionId()) return;
    batch(() => {
      selection.value = state.selection;
      view.value = state.view;
    });
  });

  effect(() => {
    const place: Place = { session: sessionId(), selection: selection.value, view: view.value };
    const last: Place | null = history.state;
    if (last?.session === place.session && last.selection !== place.selection) history.pushState(place, "");
    else history.replaceState(place, "");
  });
}
