// What runs in the worker. The graph never leaves it; the page asks for the part that it shows.
import initSmall, {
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
import { FailureError, pageError } from "./failure";
import { type Source, totalSize } from "./source";
import type { Excerpt, Failure, Input, LinkState, Options, Progress, Summary } from "./wire";

/** From this many bytes of input, the full build is worth fetching for its speed alone. */
const FULL_BUILD_THRESHOLD = 256 * 1024;

const FUNCTIONS = { decodeLinkBytes, isPermalink, limits, permalinkLimits, rules };

/** The crate's functions that need no analysis, by name. */
export type Functions = typeof FUNCTIONS;

type Lifecycle = "free" | "setInput" | "removeInput" | "clearInputs" | "load" | "diff" | "diffWith" | symbol;

/** Everything that the page may ask about an analysis, by name. */
export type Questions = Omit<Workspace, Extract<keyof Workspace, Lifecycle>>;

/** A `Failure` is an answer like any other. Whatever is thrown out of the worker means that it is broken. */
export type Reply<T> = { value: T } | { failure: Failure };

interface Request {
  sources: readonly Source[];
  options: Options;
}

export class Service {
  /** The build that has the last good analysis. */
  #current = initSmall().then(() => new Build(new SmallWorkspace()));
  /** The build that is optimised for speed, reads machine code and answers every question. */
  #full: Build | null = null;
  #sources: readonly Source[] = [];

  /** A null among `changed` stands for the source that the last call had there. */
  load(
    changed: (Source | null)[],
    options: Options,
    onProgress: (progress: Progress) => void,
  ): Promise<Reply<Summary>> {
    return this.#reply(async (current) => {
      this.#sources = changed.flatMap((source, index) => source ?? this.#sources[index] ?? []);
      if (totalSize(this.#sources) >= FULL_BUILD_THRESHOLD) this.#full ??= await fetchFullBuild();
      try {
        return await this.#loadIn(this.#full ?? current, { sources: this.#sources, options }, onProgress);
      } catch (error) {
        if (failureIn(error)?.kind !== "needs-native") throw error;
      }
      return this.#loadIn(await this.#needFull(), { sources: this.#sources, options }, onProgress);
    });
  }

  async #loadIn(build: Build, request: Request, onProgress: (progress: Progress) => void): Promise<Summary> {
    await build.setSources(request.sources);
    const summary = build.workspace.load(request.options, (progress) => onProgress(progress));
    build.analysed = request;
    this.#current = Promise.resolve(build);
    return summary;
  }

  async #needFull(): Promise<Build> {
    this.#full ??= await fetchFullBuild();
    if (this.#full) return this.#full;
    throw pageError("The part of the page that does this could not be fetched.", "Check the connection, then reload.");
  }

  /** A question that the small build lacks moves the analysis to the full one. */
  ask(question: keyof Questions, args: unknown[]): Promise<Reply<unknown>> {
    return this.#reply(async (current) => {
      const build = question in current.workspace ? current : await this.#needFull();
      if (build !== current && current.analysed) await this.#loadIn(build, current.analysed, () => {});
      return Reflect.apply(Reflect.get(build.workspace, question), build.workspace, args);
    });
  }

  call(name: keyof Functions, args: unknown[]): Promise<Reply<unknown>> {
    return this.#reply(() => Reflect.apply(FUNCTIONS[name], undefined, args));
  }

  encodePermalink(base: string, sources: Source[], state: Omit<LinkState, "inputs">): Promise<Reply<string>> {
    return this.#reply(async () => {
      const inputs = await Promise.all(sources.map(readInput));
      return encodeLink(base, { ...state, inputs });
    });
  }

  /** Some lines of a source that has no analysis. */
  excerptOf(source: Source, firstLine: number, lines: number): Promise<Reply<Excerpt>> {
    return this.#reply(async () => {
      const { bytes } = await readInput(source);
      return excerptOf(bytes, firstLine, lines);
    });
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

/** The workspace of one WebAssembly build, and the sources that it has been given. */
class Build {
  #sources: readonly Source[] = [];

  /** What its workspace answers for. */
  analysed: Request | null = null;

  constructor(readonly workspace: SmallWorkspace) {}

  async setSources(sources: readonly Source[]): Promise<void> {
    // Everything is read first, so that a file that cannot be read leaves the workspace as it was.
    const changed = new Map<number, Input>();
    for (const [index, source] of sources.entries()) {
      if (source !== this.#sources[index]) changed.set(index, await readInput(source));
    }
    for (let count = this.#sources.length; count > sources.length; count--) this.workspace.removeInput(count - 1);
    for (const [index, { name, bytes }] of changed) this.workspace.setInput(index, name, bytes);
    this.#sources = sources;
  }
}

/** Null if it cannot be fetched, as when the network has gone. Where the small build answers, the two agree. */
async function fetchFullBuild(): Promise<Build | null> {
  try {
    const full = await import("../../../pkg/whyalive.js");
    await full.default();
    return new Build(new full.Workspace());
  } catch {
    return null;
  }
}

/** What an error says, if it is an answer and not a fault of the worker. */
function failureIn(error: unknown): Failure | null {
  if (error instanceof FailureError) return error.failure;
  const isFromCrate = error instanceof Error && error.name === "WhyaliveError" && "detail" in error;
  return isFromCrate ? (error.detail as Failure) : null;
}

async function readInput({ name, content }: Source): Promise<Input> {
  if (typeof content === "string") return { name, bytes: new TextEncoder().encode(content) };
  return { name, bytes: new Uint8Array(await content.arrayBuffer()) };
}
