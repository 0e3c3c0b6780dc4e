// How the command says that it cannot do what was asked.
import { getSystemErrorMap } from "node:util";

/** What the user can mend, shown without a stack trace. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [hint] */
  constructor(message, hint) {
    super(message);
    this.hint = hint;
  }
}

/** Runs a part of the command, and turns a `Refusal` into a message and exit status 2. */
export async function orExit(body) {
  try {
    return await body();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(`error: ${error.message}${error.hint ? `\n\n${error.hint}` : ""}`);
    process.exit(2);
  }
}

/** The system's words for a failed call, without the call and its path. */
export function reasonOf(error) {
  return getSystemErrorMap().get(error.errno)?.[1] ?? error.message;
}
