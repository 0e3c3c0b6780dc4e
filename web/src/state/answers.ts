// How views ask the worker.
import { type Inputs, useLayoutEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../engine/failure";
import type { Failure } from "../engine/wire";
import { analysis } from "./analysis";

export interface Answer<T> {
  value: T | null;
  failure: Failure | null;
}

/**
 * The result of `compute`, which runs again when an input changes. The old result stays until the new one
 * comes, so that nothing flickers. Changes that come during a run collapse into one more.
 */
export function useLatest<T>(compute: () => Promise<T | null> | null, inputs: Inputs): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({ value: null, failure: null });
  const runner = useRef({ next: null as typeof compute | null, running: false }).current;

  async function drain() {
    runner.running = true;
    while (runner.next) {
      const current = runner.next;
      runner.next = null;
      try {
        setAnswer({ value: await current(), failure: null });
      } catch (error) {
        if (!runner.next) setAnswer({ value: null, failure: failureOf(error) });
      }
    }
    runner.running = false;
  }

  // A layout effect, so that the worker starts now and not after the next paint.
  useLayoutEffect(() => {
    runner.next = compute;
    if (!runner.running) drain();
    return () => {
      runner.next = null;
    };
  }, inputs);
  return answer;
}

/** `useLatest` for a question to the workspace: it is asked again after every analysis, and never without one. */
export function useAnswer<T>(ask: () => Promise<T | null> | null, inputs: Inputs): Answer<T> {
  const current = analysis.value;
  return useLatest(() => current && ask(), [current, ...inputs]);
}
