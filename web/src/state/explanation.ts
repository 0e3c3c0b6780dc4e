// The answer to "why" for the selection, which the inspector, the editor and sharing all use.
import { effect, signal, untracked } from "@preact/signals";
import { failureOf } from "../engine/failure";
import type { Failure, Why } from "../engine/wire";
import { analysis, engine } from "./analysis";
import { generation, reveal, selection } from "./session";

/** Longer chains lose their middle. */
const LONGEST_CHAIN = 60;

export const explanation = signal<{ why: Why | null; failure: Failure | null } | null>(null);

/** The selection that the editor already shows, and so does not scroll to. */
let inView = "";
const viewKey = (id: string) => `${generation.peek()} ${id}`;

/** Selects what is under the cursor, without scrolling away to its definition. */
export function selectInPlace(id: string) {
  inView = viewKey(id);
  selection.value = id;
}

export function startExplaining() {
  effect(() => {
    const id = selection.value;
    if (id === null || analysis.value?.generation !== generation.value) {
      explanation.value = null;
      return;
    }
    let superseded = false;
    untracked(() => engine.ask("why", id, LONGEST_CHAIN)).then(
      (why) => {
        if (superseded) return;
        explanation.value = { why, failure: null };
        if (why.span && inView !== viewKey(id)) reveal(why.span);
        inView = viewKey(id);
      },
      (error) => {
        if (!superseded) explanation.value = { why: null, failure: failureOf(error) };
      },
    );
    return () => {
      superseded = true;
    };
  });
}
