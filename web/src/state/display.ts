// How the page is shown, as opposed to what it shows. None of this travels in links.
import { effect, type Signal, signal } from "@preact/signals";
import type { GraphQuery, Status } from "../engine/wire";

/** A signal that this browser remembers, if it allows storage. */
function remembered<T extends string | number | boolean>(key: string, initial: T): Signal<T> {
  const value = signal(initial);
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(`whyalive.${key}`) ?? "null");
    if (typeof stored === typeof initial) value.value = stored as T;
    effect(() => localStorage.setItem(`whyalive.${key}`, JSON.stringify(value.value)));
  } catch {
    // Without storage the value lasts as long as the page.
  }
  return value;
}

export const theme = remembered<"system" | "light" | "dark">("theme", "system");

export function switchTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = theme.value === "system" ? systemIsDark : theme.value === "dark";
  theme.value = isDark !== systemIsDark ? "system" : isDark ? "light" : "dark";
}

/** Pane sizes, in per cent of the window. */
export const inputWidth = remembered("input-width", 28);
export const inspectorWidth = remembered("inspector-width", 23);
export const findingsHeight = remembered("findings-height", 24);

export const dialog = signal<"share" | "palette" | "get-ir" | null>(null);

/** The statuses that the Symbols and Types tables list; the counts above them set it too. */
export const statusFilter = signal<Status | null>(null);

/** The graph as it was last drawn, for export. */
export const drawnGraph = signal<{ query: Partial<GraphQuery>; svg: SVGSVGElement } | null>(null);
