// The answer to "why" for the selection, which the inspector, the editor and sharing all use.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { failureOf } from "../engine/failure";
import type { Failure, Why, WhyAll } from "../engine/wire";
import { type Analysis, analysis } from "./analysis";
import { select, selection } from "./current";
import { followSelection, keepEditorInPlace, reveal, startOfLine } from "./editor";
import { engine } from "./engine";

/** Longer chains lose their middle, until the user asks for it. */
export const CHAIN_STEPS = 60;
/** How many more steps each such request shows. */
const MORE_CHAIN_STEPS = 500;
/** How many places in the user's code the answer for a glob lists. */
const LISTED_PLACES = 50;

/** It has one of the three. */
export interface Explanation {
  why?: Why;
  /** For a selection that is a glob. */
  whyAll?: WhyAll;
  failure?: Failure;
}

export const explanation = signal<Explanation | null>(null);

const longerChain = signal<{ id: string | null; steps: number } | null>(null);
const chainSteps = computed(() => (longerChain.value?.id === selection.value ? longerChain.value.steps : CHAIN_STEPS));

export function showMoreChainSteps(): void {
  longerChain.value = { id: selection.value, steps: chainSteps.value + MORE_CHAIN_STEPS };
}

/** Selects what is under the cursor, without scrolling away to its definition. */
export function selectInPlace(id: string): void {
  batch(() => {
    select(id);
    keepEditorInPlace();
  });
}

export function startExplaining(): void {
  let previous: Analysis | null = null;
  analysis.subscribe((current) => {
    if (current) followStage(previous, current);
    previous = current;
  });

  effect(() => {
    const id = selection.value;
    if (id === null || !analysis.value) {
      explanation.value = null;
      return;
    }
    const steps = chainSteps.value;
    let isSuperseded = false;
    untracked(() => explain(id, steps)).then((answer) => {
      if (isSuperseded) return;
      explanation.value = answer;
      if (answer.why) followSelection(answer.why.span);
    });
    return () => {
      isSuperseded = true;
    };
  });
}

/** Scrolls to the dump of a pass log that is analysed: to the selection if the dump has it, and else to its start. */
async function followStage(previous: Analysis | null, current: Analysis): Promise<void> {
  const stage = current.summary.stages.find(({ number }) => number === current.summary.stage);
  if (!stage) return;
  const start = startOfLine(stage.input, stage.line);
  const id = selection.value;
  if (!previous && id === null) followSelection(start);
  const isChosen = previous?.sources === current.sources && previous.summary.stage !== stage.number;
  if (!isChosen) return;
  const why = id === null ? null : (await explain(id, 1)).why;
  if (analysis.value === current) reveal(why?.span && !why.vanishedIn ? why.span : start);
}

async function explain(id: string, steps: number): Promise<Explanation> {
  try {
    return { why: await engine.ask("why", id, steps) };
  } catch (error) {
    const failure = failureOf(error);
    return failure.kind === "name" && id.includes("*") ? explainGlob(id, steps) : { failure };
  }
}

async function explainGlob(glob: string, steps: number): Promise<Explanation> {
  try {
    return { whyAll: await engine.ask("whyAll", glob, LISTED_PLACES, steps) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}
