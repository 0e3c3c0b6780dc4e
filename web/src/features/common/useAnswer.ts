import type { Inputs } from "preact/hooks";
import { analysis } from "../../state/analysis";
import { type Answer, useLatest } from "../../ui/useLatest";

/** `useLatest` for a question to the workspace: it is asked again after every analysis, and never without one. */
export function useAnswer<T>(ask: () => Promise<T | null> | null, inputs: Inputs): Answer<T> {
  const current = analysis.value;
  return useLatest(() => (current ? ask() : null), [current, ...inputs]);
}
