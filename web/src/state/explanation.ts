// The answer to "why" for the selection, which the inspector, the editor and sharing all use.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { failureOf } from "../engine/failure";
import type { Failure, Why } from "../engine/wire";
import { analysis } from "./analysis";
import { select, selection } from "./current";
import { followSelection, keepEditorInPlace } from "./editor";
import { engine } from "./engine";

/** Longer chains lose their middle, until the user asks for it. */
export const CHAIN_STEPS = 60;
/** How many more steps each such request shows. */
const MORE_CHAIN_STEPS = 500;

export interface Explanation {
  why: Why | null;
  failure: Failure | null;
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

async function explain(id: string, steps: number): Promise<Explanation> {
  try {
    return { why: await engine.ask("why", id, steps), failure: null };
  } catch (error) {
    return { why: null, failure: failureOf(error) };
  }
}
