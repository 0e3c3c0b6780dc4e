import type { Failure } from "./wire";

/** Carries a `Failure` through a rejected promise. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** A failure that the page has found, not the crate. */
export function pageError(message: string, help: string | null = null): FailureError {
  return new FailureError({ kind: "unsupported", message, help, suggestions: [], place: null, action: null });
}

export function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  return pageError(messageOf(error)).failure;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The crate words its errors for a terminal, without a capital or a full stop. */
export function sentence(text: string): string {
  const capitalised = text.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return /[.?!]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}
