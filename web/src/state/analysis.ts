// Keeps the worker's analysis in step with the current case.

import { computed, effect, signal, untracked } from "@preact/signals";
import { failureOf } from "../engine/failure";
import type { Diff, Failure, Options, Rule, Summary } from "../engine/wire";
import type { SourceFile } from "./case";
import { caseId, options, sources } from "./current";
import { engine } from "./engine";
import { isLarge } from "./files";
import { fetchLimits } from "./limits";

/** The most changes that a comparison lists and highlights. */
const MOST_CHANGES = 2000;

interface Request {
  caseId: string;
  sources: readonly SourceFile[];
  options: Options;
}

export interface Analysis extends Request {
  summary: Summary;
  rules: Rule[];
}

/** What a change of options did, and the options on both sides of it. */
export interface Comparison {
  diff: Diff;
  before: Options;
  after: Options;
}

/** What came of a request. After a failure, `analysis` is the last one of the same case that succeeded. */
interface Outcome {
  request: Request;
  analysis: Analysis | null;
  failure: Failure | null;
  comparison: Comparison | null;
}

const wanted = computed<Request>(() => ({ caseId: caseId.value, sources: sources.value, options: options.value }));
const lastOutcome = signal<Outcome | null>(null);

/** Nothing reads `lastOutcome` but through this, so no view can show one case's answer for another. */
const outcome = computed(() => (lastOutcome.value?.request.caseId === caseId.value ? lastOutcome.value : null));

/** The last analysis of this case that succeeded. It may be of earlier text or options. */
export const analysis = computed(() => outcome.value?.analysis ?? null);
/** Why the inputs and options that were last tried have no analysis. */
export const failure = computed(() => outcome.value?.failure ?? null);
export const comparison = computed(() => outcome.value?.comparison ?? null);

/** Whether `analysis` or `failure` is of the present inputs and options. */
export const isSettled = computed(() => outcome.value?.request === wanted.value);
/** The analysis, unless it is stale. Whatever leaves the page as a verdict is made from this. */
export const freshAnalysis = computed(() => (isSettled.value && !failure.value ? analysis.value : null));

export const summary = computed(() => analysis.value?.summary ?? null);
/** A snapshot's verdict is fixed: only cuts and own code can be changed. */
export const isSnapshot = computed(() => summary.value?.language === "snapshot");
/** The rules that apply to the input. */
export const rules = computed(() => analysis.value?.rules.filter(appliesToInput) ?? []);
export const changes = computed(() => new Map(comparison.value?.diff.changes.map((change) => [change.id, change])));

/** A link can hold both machine code and IR. */
function appliesToInput({ language }: Rule): boolean {
  if (isSnapshot.value) return false;
  if (language === "llvm") return summary.value?.capabilities.passes === true || summary.value?.language === "llvm";
  if (language === "native") return summary.value?.capabilities.measures.includes("file") === true;
  return language === summary.value?.language;
}

let latestRequest: Request | null = null;
let isRunning = false;
let isPending = false;

export function startAnalysing(): void {
  effect(() => {
    const request = wanted.value;
    if (request.sources.length > 0) untracked(() => analyse(request));
  });
}

export function analyseAgain(): void {
  analyse(wanted.value);
}

export function dismissComparison(): void {
  if (lastOutcome.value) lastOutcome.value = { ...lastOutcome.value, comparison: null };
}

/** Edits that come while the worker is busy collapse into one more run. */
async function analyse(request: Request): Promise<void> {
  if (latestRequest && latestRequest.caseId !== request.caseId) {
    lastOutcome.value = null;
    if (isLarge(latestRequest.sources) || isLarge(engine.baselineSources)) engine.forget();
  }
  latestRequest = request;
  isPending = true;
  if (isRunning) return;
  isRunning = true;
  while (isPending) {
    isPending = false;
    await run(latestRequest);
  }
  isRunning = false;
}

async function run(request: Request): Promise<void> {
  const previous = analysis.value;
  try {
    await fetchLimits();
    const summary = await engine.load(request.sources, request.options);
    const rules = await engine.call("rules", { ...request.options, llvm: summary.llvm });
    if (isLarge(request.sources)) await engine.ask("prepare");
    const comparison = await compare(previous, request);
    if (request.caseId !== caseId.value) return;
    lastOutcome.value = { request, analysis: { ...request, summary, rules }, failure: null, comparison };
  } catch (error) {
    if (isPending) return;
    lastOutcome.value = { request, analysis: previous, failure: failureOf(error), comparison: null };
  }
}

/** What the options did, if they are all that has changed. */
async function compare(previous: Analysis | null, request: Request): Promise<Comparison | null> {
  if (previous?.sources !== request.sources) return null;
  // Whose code is whose changes no status.
  const deciding = (options: Options) => JSON.stringify({ ...options, own: [] });
  if (deciding(previous.options) === deciding(request.options)) return null;
  try {
    const diff = await engine.ask("diffOptions", previous.options, MOST_CHANGES);
    return { diff, before: previous.options, after: request.options };
  } catch {
    // The old options no longer apply, so there is nothing to compare with.
    return null;
  }
}
