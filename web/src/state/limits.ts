// What the crate accepts. The worker is asked once.
import { signal } from "@preact/signals";
import type { Limits } from "../engine/wire";
import { engine } from "./engine";

/** Null until the worker has started. */
export const limits = signal<Limits | null>(null);

export async function fetchLimits(): Promise<Limits> {
  const known = limits.peek() ?? (await engine.call("limits"));
  limits.value = known;
  return known;
}
