// The part of a size that every view shows and ranks by.
import { computed } from "@preact/signals";
import type { Measure } from "../engine/wire";
import { summary } from "./analysis";
import { setViewSettings, viewSettings } from "./current";

/** Those that the input has, its default first. */
export const measures = computed(() => summary.value?.capabilities.measures ?? []);

export const hasMachineCode = computed(() => measures.value.includes("file"));

export const measure = computed<Measure>(() => {
  const chosen = viewSettings.value.all.measure;
  if (chosen && measures.value.includes(chosen)) return chosen;
  const [first = "symbols"] = measures.value;
  // Without a function there is no instruction to rank by.
  return first === "instructions" && summary.value?.counts.functionsAlive === 0 ? "symbols" : first;
});

export function chooseMeasure(chosen: Measure): void {
  setViewSettings("all", { measure: chosen });
}
