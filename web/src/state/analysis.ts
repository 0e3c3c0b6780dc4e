// Keeps the worker's analysis in step with the session.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Engine } from "../engine/engine";
import { failureOf } from "../engine/failure";
import type { Source } from "../engine/source";
import type { Diff, Failure, Options, Progress, Rule, Summary } from "../engine/wire";
import { notice } from "./notice";
import { generation, options, sources } from "./session";
import { isLarge } from "./sources";

/** The most changes that a comparison lists and highlights. */
const MOST_CHANGES = 2000;

export interface Analysis {
  summary: Summary;
  rules: Rule[];
  sources: readonly Source[];
  options: Options;
  generation: number;
}

export const activity = signal<Progress | "working" | null>(null);

export const engine = new Engine({
  onActivity: (current) => {
    activity.value = current;
  },
  onCrash: (text) => {
    notice.value = { text, isError: true };
  },
});

/** The last analysis of this session that succeeded. */
export const analysis = signal<Analysis | null>(null);
/** Why the present inputs and options have no analysis. */
export const failure = signal<Failure | null>(null);
/** What the last change of options did, and the options on both sides of it. */
export const comparison = signal<{ diff: Diff; before: Options; after: Options } | null>(null);

export const summary = computed(() => analysis.value?.summary ?? null);
export const rules = computed(() => analysis.value?.rules ?? []);
export const changes = computed(() => new Map(comparison.value?.diff.changes.map((change) => [change.id, change])));

const wanted = computed(() => ({ sources: sources.value, options: options.value, generation: generation.value }));
type Request = typeof wanted.value;

let running: Request | null = null;
let latest: Request | null = null;

export function startAnalysing() {
  effect(() => {
    const request = wanted.value;
    if (request.sources.length > 0) untracked(() => analyse(request));
  });
}

export function analyseAgain() {
  failure.value = null;
  analyse(wanted.value);
}

/** Edits that come while the worker is busy collapse into one more run. */
async function analyse(request: Request) {
  if (latest && latest.generation !== request.generation && (isLarge(latest.sources) || isLarge(request.sources))) {
    engine.forget();
    publish(null, null, null);
  }
  latest = request;
  if (running) return;
  while (running !== latest) {
    running = latest;
    await run(running);
  }
  running = null;
}

async function run(request: Request) {
  const previous = analysis.value?.generation === request.generation ? analysis.value : null;
  try {
    const summary = await engine.load(request.sources, request.options);
    const rules = await engine.ask("rules", { ...request.options, llvm: summary.llvm });
    if (isLarge(request.sources)) await engine.ask("prepare");
    const before = previous?.sources === request.sources && previous.options !== request.options && previous.options;
    // The old options may no longer apply, and then there is nothing to compare with.
    const diff = before && (await engine.ask("diffOptions", before, MOST_CHANGES).catch(() => null));
    if (request.generation !== generation.value) return;
    publish({ summary, rules, ...request }, null, before && diff ? { diff, before, after: request.options } : null);
  } catch (error) {
    if (request === latest) publish(previous, failureOf(error), null);
  }
}

function publish(result: Analysis | null, reason: Failure | null, compared: typeof comparison.value) {
  batch(() => {
    analysis.value = result;
    failure.value = reason;
    comparison.value = compared;
  });
}
