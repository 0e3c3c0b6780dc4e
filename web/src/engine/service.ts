// What runs in the worker. The graph never leaves it; the page asks for the part that it shows.
import {
  decodeLinkBytes,
  encodeLink,
  excerptOf,
  isPermalink,
  limits,
  permalinkLimits,
  rules,
  Workspace as SmallWorkspace,
} from "../../../pkg/small.js";
import type { Workspace } from "../../../pkg/whyalive.js";
import { Build, type FullModule, readInput, startFull } from "./build";
import { FailureError, pageError } from "./failure";
import { startSmall } from "./modules";
import { type Side, type Source, totalSize } from "./source";
import type { Diff, DiffQuery, Excerpt, Failure, Options, Progress, Summary } from "./wire";

/** From this many bytes of input, the full build is worth fetching for its speed alone. */
const FULL_BUILD_THRESHOLD = 256 * 1024;

const FUNCTIONS = { decodeLinkBytes, isPermalink, limits, permalinkLimits, rules };

/** The crate's functions that need no analysis, by name. */
export type Functions = typeof FUNCTIONS;

/** The answers about two analyses, by the name of their question. */
export interface Comparisons {
  diffWith: Diff;
  diffMarkdown: string;
}

type Lifecycle = "free" | "setInput" | "setInputBuffer" | "removeInput" | "clearInputs" | "load" | "diff" | symbol;

/** Everything that the page may ask about an analysis, by name. */
export type Questions = Omit<Workspace, Extract<keyof Workspace, Lifecycle | keyof Comparisons>>;

/** A `Failure` is an answer like any other. Whatever is thrown out of the worker means that it is broken. */
export type Reply<T> = { value: T } | { failure: Failure };

/** A null stands for the source that the last call had there. */
export type ChangedSources = (Source | null)[];

/** What goes into a permalink. */
export interface SharedCase extends Side {
  selection: string | null;
  view: string;
  baseline: Side | null;
}

type OnProgress = (progress: Progress) => void;

export class Service {
  /** The build that has the last good analysis. */
  #current = startSmall().then(() => new Build(new SmallWorkspace()));
  #full: FullModule | null = null;
  #startingFull: Promise<FullModule | null> | null = null;
  #inheritedModule: WebAssembly.Module | null = null;
  #bequeathModule: (module: WebAssembly.Module) => void = () => {};
  #needsWarmUp = true;
  #sources: readonly Source[] = [];
  #baselineSources: readonly Source[] = [];

  load(changed: ChangedSources, options: Options, onProgress: OnProgress): Promise<Reply<Summary>> {
    return this.#reply(async (current) => {
      this.#sources = withChanges(this.#sources, changed);
      const side = { sources: this.#sources, options };
      if (totalSize(side.sources) >= FULL_BUILD_THRESHOLD) {
        this.#needsWarmUp = false;
        await this.#tryFull();
      }
      try {
        return await this.#loadIn(this.#full?.input ?? current, side, onProgress);
      } catch (error) {
        if (failureIn(error)?.kind !== "needs-native") throw error;
      }
      return this.#loadIn((await this.#needFull()).input, side, onProgress);
    });
  }

  async #loadIn(build: Build, side: Side, onProgress: OnProgress): Promise<Summary> {
    const summary = await build.load(side, onProgress);
    this.#current = Promise.resolve(build);
    return summary;
  }

  /** A question that the small build lacks moves the analysis to the full one. */
  ask(question: keyof Questions, args: unknown[]): Promise<Reply<unknown>> {
    return this.#reply(async (current) => {
      const { workspace } = question in current.workspace ? current : (await this.#moveToFull(current)).input;
      return Reflect.apply(Reflect.get(workspace, question), workspace, args);
    });
  }

  loadBaseline(changed: ChangedSources, options: Options, onProgress: OnProgress): Promise<Reply<Summary>> {
    return this.#reply(async () => {
      this.#baselineSources = withChanges(this.#baselineSources, changed);
      const { baseline } = await this.#needFull();
      return baseline.load({ sources: this.#baselineSources, options }, onProgress);
    });
  }

  askBaseline(question: keyof Questions, args: unknown[]): Promise<Reply<unknown>> {
    return this.#reply(async () => {
      const { workspace } = (await this.#needFull()).baseline;
      return Reflect.apply(workspace[question], workspace, args);
    });
  }

  compare(question: keyof Comparisons, query: Partial<DiffQuery>): Promise<Reply<unknown>> {
    return this.#reply(async (current) => {
      const { input, baseline } = await this.#moveToFull(current);
      return input.workspace[question](baseline.workspace, query);
    });
  }

  call(name: keyof Functions, args: unknown[]): Promise<Reply<unknown>> {
    return this.#reply(() => Reflect.apply(FUNCTIONS[name], undefined, args));
  }

  encodePermalink(base: string, shared: SharedCase): Promise<Reply<string>> {
    const read = async ({ sources, options }: Side) => {
      return { inputs: await Promise.all(sources.map(readInput)), options, selection: null, view: null };
    };
    return this.#reply(async () => {
      const { selection, view } = shared;
      const baseline = shared.baseline ? await read(shared.baseline) : undefined;
      return encodeLink(base, { ...(await read(shared)), selection, view, baseline });
    });
  }

  /** Some lines of a source that has no analysis. */
  excerptOf(source: Source, firstLine: number, lines: number): Promise<Reply<Excerpt>> {
    return this.#reply(async () => {
      const { bytes } = await readInput(source);
      return excerptOf(bytes, firstLine, lines);
    });
  }

  /** Fetches the full module and has the browser optimise it, until a large input comes. */
  async warmUp(): Promise<void> {
    const [full, { warmUp }] = await Promise.all([this.#tryFull(), import("./warm-up.js")]);
    if (!full) return;
    await warmUp(full.Workspace, () => this.#needsWarmUp);
    this.#needsWarmUp = false;
  }

  /**
   * Takes the full module of an earlier worker, and gives this one's once there is one. The code that the browser has
   * optimised goes with it.
   */
  passOnModule(inherited: WebAssembly.Module | null): Promise<WebAssembly.Module> {
    this.#inheritedModule = inherited;
    return new Promise((resolve) => {
      this.#bequeathModule = resolve;
    });
  }

  async #tryFull(): Promise<FullModule | null> {
    this.#startingFull ??= startFull(this.#inheritedModule);
    this.#full = await this.#startingFull;
    if (this.#full) this.#bequeathModule(this.#full.module);
    else this.#startingFull = null;
    return this.#full;
  }

  async #needFull(): Promise<FullModule> {
    const full = await this.#tryFull();
    if (full) return full;
    throw pageError("The part of the page that does this could not be fetched.", "Check the connection, then reload.");
  }

  async #moveToFull(current: Build): Promise<FullModule> {
    const full = await this.#needFull();
    if (current !== full.input && current.analysed) await this.#loadIn(full.input, current.analysed, () => {});
    return full;
  }

  async #reply<T>(answer: (current: Build) => T | Promise<T>): Promise<Reply<T>> {
    const current = await this.#current;
    try {
      return { value: await answer(current) };
    } catch (error) {
      const failure = failureIn(error);
      if (failure) return { failure };
      if (error instanceof DOMException) {
        const help = "It may have changed on disk since it was opened. Open it again.";
        return { failure: pageError(`A file could not be read (${error.name}).`, help).failure };
      }
      throw error;
    }
  }
}

function withChanges(sources: readonly Source[], changed: ChangedSources): Source[] {
  return changed.flatMap((source, index) => source ?? sources[index] ?? []);
}

/** What an error says, if it is an answer and not a fault of the worker. */
function failureIn(error: unknown): Failure | null {
  if (error instanceof FailureError) return error.failure;
  const isFromCrate = error instanceof Error && error.name === "WhyaliveError" && "detail" in error;
  return isFromCrate ? (error.detail as Failure) : null;
}
