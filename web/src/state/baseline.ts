// Choosing what the current case is compared with.
import { batch, computed } from "@preact/signals";
import type { Side } from "../engine/source";
import type { Summary } from "../engine/wire";
import { type Baseline, createBaseline, describeSources, sharedOptions, unlessShared } from "./case";
import { baseline, options, showView, sources, view } from "./current";
import { showPane } from "./display";
import { engine } from "./engine";
import { currentCase, openCase, updateCase } from "./history";
import { notice } from "./notice";
import { DEFAULT_VIEW_SETTINGS } from "./views";

/** The baseline as it is analysed. Null if there is none, or if its files are lost. */
export const oldSide = computed<Side | null>(() => {
  const old = baseline.value;
  if (!old || old.sources.length === 0) return null;
  return { sources: old.sources, options: old.options ?? sharedOptions(options.value) };
});

/** Null if the old side has no analysis. The Compare view says why. */
export function summarise(old: Side): Promise<Summary | null> {
  return engine.askBaseline(old, "summary").catch(() => null);
}

/** Whether the Compare view is asking for the old side. */
export const isChoosingBaseline = computed(() => view.value === "compare" && !oldSide.value);

export function showComparison(): void {
  showView("compare");
  showPane("result");
}

export function compareWith(chosen: Baseline): void {
  replaceBaseline(chosen, `Comparing with ${describeSources(chosen.sources)}.`);
}

/** Later edits and options then change only the new side. */
export function compareWithPresent(): void {
  compareWith(createBaseline(sources.value, options.value));
}

export function compareWithSide(side: Side): void {
  compareWith(createBaseline(side.sources, unlessShared(side.options, options.value)));
}

/** Two files that were opened together are linked. This takes the first as the old side instead. */
export function compareOpenFiles(): void {
  const [first, second] = sources.value;
  if (!first || !second) return;
  openCase(`Comparing ${second.name} with ${first.name}.`, {
    sources: [second],
    options: sharedOptions(options.value),
    baseline: createBaseline([first], null),
    view: "compare",
  });
}

export function stopComparing(): void {
  replaceBaseline(null, "Stopped comparing.");
}

function replaceBaseline(chosen: Baseline | null, text: string): void {
  const before = { baseline: baseline.value, view: view.value };
  batch(() => {
    updateCase({ baseline: chosen, view: chosen ? "compare" : "graph" });
    notice.value = { text, action: { label: "Undo", run: () => updateCase(before) } };
  });
}

export function shareOptionsWithBaseline(): void {
  if (baseline.value) updateCase({ baseline: { ...baseline.value, options: null } });
}

/** Makes the old side the input, so that every view can be asked about it. */
export function swapSides(): void {
  const old = oldSide.value;
  if (!old) return;
  const current = currentCase.value;
  openCase(`Swapped the sides: the input is now ${describeSources(old.sources)}.`, {
    ...old,
    view: "compare",
    viewSettings: { ...current.viewSettings, graph: DEFAULT_VIEW_SETTINGS.graph, size: DEFAULT_VIEW_SETTINGS.size },
    baseline: createBaseline(current.sources, unlessShared(current.options, old.options)),
  });
}
