// Cases as they are stored. The content of a file is a record of its own, so that a click does not write it again.
import type { Source } from "../../engine/source";
import {
  type Baseline,
  type Case,
  type ClosedSource,
  createCase,
  DEFAULT_OPTIONS,
  type NewCase,
  randomId,
  type SourceFile,
} from "../case";
import { type CaseHistory, HISTORY_DEPTH, lastChanged } from "../history";
import { readViewSettings } from "../views";

/** The tab that stored a file's content, and the content's id. */
export type ContentKey = ["content", string, string];

export interface StoredSource {
  name: string;
  /** Null if the content was too large to keep. */
  key: ContentKey | null;
}

export interface StoredCase extends Omit<Case, "sources" | "closedSources" | "baseline"> {
  sources: StoredSource[];
  closedSources: { source: StoredSource; index: number }[];
  /** Earlier releases stored none. */
  baseline?: StoredBaseline | null;
}

interface StoredBaseline extends Omit<Baseline, "sources"> {
  sources: StoredSource[];
}

type ReadSource = (source: StoredSource) => Promise<SourceFile | null>;

/** The history of one tab. */
export interface StoredDraft {
  tab: string;
  /** When the user last did something in the tab, in milliseconds since 1970. */
  usedAt: number;
  cases: StoredCase[];
  index: number;
}

/** The current case of the tab that was used last, and behind it the cases of all tabs. */
export function mergeDrafts(drafts: StoredDraft[]): Pick<StoredDraft, "cases" | "index"> | null {
  const [latest] = drafts.toSorted((one, other) => other.usedAt - one.usedAt);
  const current = latest?.cases[latest.index];
  if (!current) return null;
  const others = new Map(drafts.flatMap(({ cases }) => cases).map((stored) => [stored.revision, stored]));
  others.delete(current.revision);
  const earlier = lastChanged([...others.values()], HISTORY_DEPTH).sort(
    (one, other) => one.changedAt - other.changedAt,
  );
  // Two tabs may have made different things of one case, so each gets an id of its own.
  const cases = [...earlier, current].map((stored) => ({ ...stored, id: randomId() }));
  return { cases, index: cases.length - 1 };
}

/** Null if none of its files could be read. */
export async function restoreCase(stored: StoredCase, read: ReadSource): Promise<Case | null> {
  const sources: SourceFile[] = [];
  const missingSources = [...stored.missingSources];
  for (const source of stored.sources) {
    const file = await read(source);
    if (file) sources.push(file);
    else missingSources.push(source.name);
  }
  const closedSources: ClosedSource[] = [];
  for (const { source, index } of stored.closedSources) {
    const file = await read(source);
    if (file) closedSources.push({ source: file, index });
  }
  if (sources.length === 0) {
    // Typed text may be among the closed files, so the case lives on with one of those.
    const lastClosed = closedSources.pop();
    if (!lastClosed) return null;
    sources.push(lastClosed.source);
  }
  return {
    ...stored,
    sources,
    closedSources,
    missingSources,
    activeSource: Math.min(stored.activeSource, sources.length - 1),
    options: { ...DEFAULT_OPTIONS, ...stored.options },
    viewSettings: readViewSettings(stored.viewSettings),
    baseline: stored.baseline ? await restoreBaseline(stored.baseline, read) : null,
  };
}

/** A part of the old side would give a wrong comparison, so it comes back whole or not at all. */
async function restoreBaseline(stored: StoredBaseline, read: ReadSource): Promise<Baseline> {
  const options = stored.options && { ...DEFAULT_OPTIONS, ...stored.options };
  const sources: SourceFile[] = [];
  for (const source of stored.sources) {
    const file = await read(source);
    if (!file) return { sources: [], options, missingSources: stored.sources.map(({ name }) => name) };
    sources.push(file);
  }
  return { ...stored, sources, options };
}

/** Version 0.1.0 had one draft for all tabs, under these keys. */
export const SHARED_DRAFT_KEYS = ["sources", "settings", "replaced"];

/** `records` are the values of `SHARED_DRAFT_KEYS`: the open files, the rest of their case, and earlier cases. */
export function migrateSharedDraft(records: unknown[]): CaseHistory | null {
  const [sources, settings, replaced = []] = records as [Source[]?, NewCase?, NewCase[]?];
  if (!sources?.length) return null;
  const cases = [...replaced, { ...settings, sources }].map((start, order) => createCase(withItsLinker(start), order));
  return { cases, index: cases.length - 1 };
}

/** Version 0.1.0 linked as `llvm-link` does, where the default for a whole program is now lld. */
function withItsLinker(start: NewCase): NewCase {
  const mayBeSeveralModules =
    start.sources.length > 1 || start.sources.some(({ content }) => typeof content !== "string");
  const isWholeProgram = (start.options?.keep?.length ?? 0) > 0;
  return mayBeSeveralModules && isWholeProgram
    ? { ...start, options: { ...start.options, linker: "llvm-link" } }
    : start;
}
