import type { Failure } from "./wire";

/** Carries a `Failure` through a rejected promise. */
export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function refusal(message: string, help: string | null = null): Refusal {
  return new Refusal({ kind: "unsupported", message, help, suggestions: [], place: null });
}

export function failureOf(error: unknown): Failure {
  return (error instanceof Refusal ? error : refusal(error instanceof Error ? error.message : String(error))).failure;
}
