import { type Inputs, useLayoutEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../engine/failure";
import type { Failure } from "../engine/wire";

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
  const next = useRef<typeof compute | null>(null);
  const isRunning = useRef(false);

  async function drain() {
    isRunning.current = true;
    while (next.current) {
      const current = next.current;
      next.current = null;
      try {
        setAnswer({ value: await current(), failure: null });
      } catch (error) {
        if (!next.current) setAnswer({ value: null, failure: failureOf(error) });
      }
    }
    isRunning.current = false;
  }

  // A layout effect, so that the worker starts now and not after the next paint.
  useLayoutEffect(() => {
    next.current = compute;
    if (!isRunning.current) drain();
    return () => {
      next.current = null;
    };
  }, inputs);
  return answer;
}
