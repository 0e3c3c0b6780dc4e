// The cases of this browser tab, in order. Each keeps its edits, so walking among them loses nothing.
import { batch, computed, signal } from "@preact/signals";
import { type Case, createCase, describeSources, type NewCase, randomId } from "./case";
import { notice } from "./notice";

/** How many cases are kept: those that were last opened or changed. */
export const HISTORY_DEPTH = 20;

export interface CaseHistory {
  cases: readonly Case[];
  /** The index of the current case. */
  index: number;
}

/** Stands in until the first case is open. */
const NO_CASE = createCase({ sources: [] }, 0);

export const caseHistory = signal<CaseHistory>({ cases: [], index: 0 });

export const currentCase = computed(() => caseAt(0) ?? NO_CASE);
export const previousCase = computed(() => caseAt(-1));
export const nextCase = computed(() => caseAt(1));

function caseAt(distance: number): Case | undefined {
  const { cases, index } = caseHistory.value;
  return cases[index + distance];
}

/** Starts a case just after the current one. `message` says what happened, beside the way to undo it. */
export function openCase(message: string, start: NewCase): void {
  const replaced = caseAt(0);
  const opened = createCase(start, nextTimestamp());
  const kept = lastChanged(caseHistory.value.cases, HISTORY_DEPTH - 1);
  // Cases that were ahead move behind, where an undo stack would drop them.
  const cases = kept.filter((other) => other !== replaced);
  if (replaced) cases.push(replaced);
  cases.push(opened);
  batch(() => {
    caseHistory.value = { cases, index: cases.length - 1 };
    if (replaced) notice.value = { text: message, action: { label: "Undo", run: goBack } };
  });
}

/** The `count` cases that were changed last, in the order that they have. */
export function lastChanged<T extends Pick<Case, "changedAt">>(cases: readonly T[], count: number): T[] {
  const newestFirst = cases.toSorted((one, other) => other.changedAt - one.changedAt);
  const kept = new Set(newestFirst.slice(0, count));
  return cases.filter((candidate) => kept.has(candidate));
}

/** Later than every case, even if the clock has been set back. */
function nextTimestamp(): number {
  return Math.max(Date.now(), ...caseHistory.peek().cases.map(({ changedAt }) => changedAt + 1));
}

export function updateCase(change: Partial<Case>): void {
  const { cases, index } = caseHistory.peek();
  const current = cases[index];
  if (!current) return;
  const updated = { ...current, ...change };
  const parts = ["sources", "options", "baseline"] as const;
  if (parts.some((part) => updated[part] !== current[part])) {
    updated.revision = randomId();
    updated.changedAt = nextTimestamp();
  }
  caseHistory.value = { cases: cases.with(index, updated), index };
}

export function goBack(): void {
  walkTo(previousCase.value, { label: "Redo", run: goForward });
}

export function goForward(): void {
  walkTo(nextCase.value, { label: "Undo", run: goBack });
}

function walkTo(target: Case | undefined, wayBack: { label: string; run(): void }): void {
  if (!target) return;
  batch(() => {
    showCase(target.id);
    notice.value = { text: `Now at ${describeSources(target.sources)}.`, action: wayBack };
  });
}

/** Makes a case the current one, and says whether the history still has it. */
export function showCase(id: string): boolean {
  const { cases, index } = caseHistory.value;
  const found = cases.findIndex((candidate) => candidate.id === id);
  if (found < 0) return false;
  if (found !== index) {
    caseHistory.value = { cases, index: found };
    // Its action was meant for the case that is left.
    notice.value = null;
  }
  return true;
}
