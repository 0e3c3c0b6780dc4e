// How the page is shown, as opposed to what it shows. None of this travels in permalinks.
import { effect, type Signal, signal } from "@preact/signals";

export const theme = storedSignal<"system" | "light" | "dark">("theme", "system");

/** Pane sizes, in per cent of the window. */
export const inputWidth = storedSignal<number>("input-width", 28);
export const inspectorWidth = storedSignal<number>("inspector-width", 23);
export const findingsHeight = storedSignal<number>("findings-height", 24);

export type Pane = "input" | "result" | "why" | "findings";

/** The one pane that a narrow screen shows. */
export const pane = signal<Pane>("result");

export type DialogName = "share" | "palette" | "get-ir" | "record-link";

export const dialog = signal<DialogName | null>(null);

export function showPane(name: Pane): void {
  pane.value = name;
}

export function openDialog(name: DialogName): void {
  dialog.value = name;
}

export function closeDialog(): void {
  dialog.value = null;
}

/** Switches to the other theme, and follows the system again if that is the system's. */
export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const shown = theme.value === "system" ? system : theme.value;
  const other = shown === "dark" ? "light" : "dark";
  theme.value = other === system ? "system" : other;
}

/** A signal that this browser remembers, if it allows storage. */
function storedSignal<T extends string | number>(key: string, initial: T): Signal<T> {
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
