// The page's one engine.
import { signal } from "@preact/signals";
import { type Activity, Engine } from "../engine/engine";
import { notice } from "./notice";

/** What the worker is doing, if anything. */
export const activity = signal<Activity | null>(null);

export const engine = new Engine({
  onActivity(current) {
    activity.value = current;
  },
  onCrash(text) {
    notice.value = { text, isError: true };
  },
});

/** A file is on its way, so the time until it comes is used, unless the user wants to save data. */
export function expectFiles(): void {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (!connection?.saveData) engine.warmUp();
}
