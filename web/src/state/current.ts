// The parts of the current case, each a signal of its own so that a view follows only what it shows.
import { batch, computed } from "@preact/signals";
import type { Status } from "../engine/wire";
import { currentCase, updateCase } from "./history";
import type { View, ViewSettings } from "./views";

export const caseId = computed(() => currentCase.value.id);
export const sources = computed(() => currentCase.value.sources);
export const closedSources = computed(() => currentCase.value.closedSources);
export const missingSources = computed(() => currentCase.value.missingSources);
export const activeSource = computed(() => currentCase.value.activeSource);
export const options = computed(() => currentCase.value.options);
export const selection = computed(() => currentCase.value.selection);
export const view = computed(() => currentCase.value.view);
export const viewSettings = computed(() => currentCase.value.viewSettings);
export const example = computed(() => currentCase.value.example);
export const baseline = computed(() => currentCase.value.baseline);

export function select(id: string | null): void {
  if (id === selection.value) return;
  batch(() => {
    updateCase({ selection: id });
    // Both belong to the graph around the old selection.
    setViewSettings("graph", { openFolds: [], camera: null });
  });
}

export function showView(chosen: View): void {
  updateCase({ view: chosen });
}

/** Opens a table on exactly the rows that have a status. */
export function showTable(table: "symbols" | "types", status: Status): void {
  batch(() => {
    setViewSettings(table, { status, search: "", kind: null, module: null });
    showView(table);
  });
}

export function setViewSettings<V extends keyof ViewSettings>(name: V, change: Partial<ViewSettings[V]>): void {
  const all = viewSettings.peek();
  updateCase({ viewSettings: { ...all, [name]: { ...all[name], ...change } } });
}

export function leaveExample(): void {
  updateCase({ example: null });
}
