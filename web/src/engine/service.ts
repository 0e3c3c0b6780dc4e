// What runs in the worker. The graph never leaves it; the page asks for the part that it shows.
import initSmall, {
  decodeLinkBytes,
  encodeLink,
  excerptOf,
  isPermalink,
  limits,
  permalinkLimits,
  rules,
  Workspace,
} from "../../../pkg/small.js";
import { pageError } from "./failure";
import { type Source, totalSize } from "./source";
import type { Excerpt, Failure, Input, LinkState, Options, Progress, Summary } from "./wire";

/** From this many bytes of input, fetching the build that is optimised for speed is worth it. */
const FAST_BUILD_THRESHOLD = 256 * 1024;

const FUNCTIONS = { decodeLinkBytes, isPermalink, limits, permalinkLimits, rules };

/** The crate's functions that need no analysis, by name. */
export type Functions = typeof FUNCTIONS;

type Lifecycle = "free" | "setInput" | "removeInput" | "clearInputs" | "load" | "diff" | symbol;

/** Everything that the page may ask about an analysis, by name. */
export type Questions = Omit<Workspace, Extract<keyof Workspace, Lifecycle>>;

/** A `Failure` is an answer like any other. Whatever is thrown out of the worker means that it is broken. */
export type Reply<T> = { value: T } | { failure: Failure };

export class Service {
  /** The build that has the last good analysis. */
  #current = initSmall().then(() => new Build(new Workspace()));
  #fast: Promise<Build | null> | undefined;
  #sources: readonly Source[] = [];

  /** A null among `changed` stands for the source that the last call had there. */
  load(
    changed: (Source | null)[],
    options: Options,
    onProgress: (progress: Progress) => void,
  ): Promise<Reply<Summary>> {
    return this.#reply(async (current) => {
      this.#sources = changed.flatMap((source, index) => source ?? this.#sources[index] ?? []);
      if (totalSize(this.#sources) >= FAST_BUILD_THRESHOLD) this.#fast ??= fetchFastBuild();
      const build = (await this.#fast) ?? current;
      await build.setSources(this.#sources);
      const summary = build.workspace.load(options, (progress) => onProgress(progress));
      this.#current = Promise.resolve(build);
      return summary;
    });
  }

  ask(question: keyof Questions, args: unknown[]): Promise<Reply<unknown>> {
    return this.#reply(({ workspace }) => Reflect.apply(workspace[question], workspace, args));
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
      if (error instanceof Error && error.name === "WhyaliveError" && "detail" in error) {
        return { failure: error.detail as Failure };
      }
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

  constructor(readonly workspace: Workspace) {}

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

/** Null if it cannot be fetched, as when the network has gone; the small build gives the same answers. */
async function fetchFastBuild(): Promise<Build | null> {
  try {
    const fast = await import("../../../pkg/whyalive.js");
    await fast.default();
    return new Build(new fast.Workspace());
  } catch {
    return null;
  }
}

async function readInput({ name, content }: Source): Promise<Input> {
  if (typeof content === "string") return { name, bytes: new TextEncoder().encode(content) };
  return { name, bytes: new Uint8Array(await content.arrayBuffer()) };
}
