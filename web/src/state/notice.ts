import { signal } from "@preact/signals";
import { failureOf } from "../engine/failure";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  action?: { label: string; run(): void };
}

/** The one passing message of the page. */
export const notice = signal<Notice | null>(null);

export function showError(error: unknown) {
  const { message, help } = failureOf(error);
  notice.value = { text: [sentence(message), help && sentence(help)].filter(Boolean).join(" "), isError: true };
}

/** The crate words its errors for a terminal, without a capital or a full stop. */
export function sentence(text: string): string {
  const capitalised = text.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return /[.?!]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}
