// A case is what the user works on: inputs, options, selection and view. Everything else is derived from it.
import type { Source } from "../engine/source";
import type { Options } from "../engine/wire";
import { DEFAULT_VIEW_SETTINGS, type View, type ViewSettings } from "./views";

/** A source with an identity that lasts through edits. */
export interface SourceFile extends Source {
  id: string;
}

export interface ClosedSource {
  source: SourceFile;
  /** Its place among the sources when it was closed. */
  index: number;
}

/** The old side of a comparison. The case's own sources are the new side. */
export interface Baseline {
  sources: readonly SourceFile[];
  /** Null if it follows those of the case, but for the cuts and the stage. */
  options: Options | null;
  /** The names of files that a reload has lost. It has no sources then. */
  missingSources: readonly string[];
}

export interface Case {
  /** Lasts through edits and reloads. */
  id: string;
  /** Changes with the sources, options and baseline. Copies of a case in two browser tabs share it until one is changed. */
  revision: string;
  /** When the revision was made, in milliseconds since 1970. */
  changedAt: number;
  sources: readonly SourceFile[];
  closedSources: readonly ClosedSource[];
  /** The names of files that a reload has lost, because they were too large to store. */
  missingSources: readonly string[];
  /** The index of the source in the editor. */
  activeSource: number;
  options: Options;
  selection: string | null;
  view: View;
  viewSettings: ViewSettings;
  /** The id of the example that the sources started as. */
  example: string | null;
  baseline: Baseline | null;
}

/** What it takes to start a case. */
export interface NewCase extends Partial<Pick<Case, "selection" | "view" | "viewSettings" | "example" | "baseline">> {
  sources: readonly Source[];
  options?: Partial<Options>;
}

export const DEFAULT_OPTIONS: Options = {
  llvm: null,
  keep: [],
  own: [],
  pass: "globaldce",
  with: [],
  without: [],
  cuts: [],
  stage: null,
  linker: null,
  linkerArgs: [],
};

export function createCase(start: NewCase, changedAt: number): Case {
  return {
    id: randomId(),
    revision: randomId(),
    changedAt,
    sources: start.sources.map(createSourceFile),
    closedSources: [],
    missingSources: [],
    activeSource: 0,
    options: { ...DEFAULT_OPTIONS, ...start.options },
    selection: start.selection ?? null,
    view: start.view ?? "graph",
    viewSettings: start.viewSettings ?? DEFAULT_VIEW_SETTINGS,
    example: start.example ?? null,
    baseline: start.baseline ?? null,
  };
}

export function createBaseline(sources: readonly Source[], options: Options | null): Baseline {
  return { sources: sources.map(createSourceFile), options, missingSources: [] };
}

/** What a baseline takes from the options of its case. Cuts and a stage name things in one input. */
export function sharedOptions(options: Options): Options {
  return { ...options, cuts: [], stage: null };
}

/** The `options` of a baseline: null if following those of its case comes to the same. */
export function unlessShared(own: Options, ofCase: Options): Options | null {
  const asText = (options: Options) => JSON.stringify({ ...DEFAULT_OPTIONS, ...options });
  return asText(own) === asText(sharedOptions(ofCase)) ? null : own;
}

export function createSourceFile({ name, content }: Source): SourceFile {
  return { id: randomId(), name, content };
}

/** Not `crypto.randomUUID`, which a page that is served over plain HTTP lacks. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Names a set of sources in a few words. */
export function describeSources(sources: readonly Source[]): string {
  const names = sources.map(({ name }) => name);
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(" and ");
}
