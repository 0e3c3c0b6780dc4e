import { signal } from "@preact/signals";
import { failureOf, sentence } from "../engine/failure";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  action?: { label: string; run(): void };
}

/** The one passing message of the page. */
export const notice = signal<Notice | null>(null);

export function dismissNotice(): void {
  notice.value = null;
}

export function showError(error: unknown): void {
  const { message, help } = failureOf(error);
  const text = help ? `${sentence(message)} ${sentence(help)}` : sentence(message);
  notice.value = { text, isError: true };
}
