// Holds the WebAssembly workspace. The graph never leaves this worker; the page asks for the part that it shows.
import { expose } from "comlink";
import initSmall, { decodeLink, encodeLink, rules, Workspace } from "../../../pkg/small.js";
import { refusal } from "./failure";
import { type Source, sizeOf } from "./source";
import type { Failure, Input, LinkState, Options, Progress } from "./wire";

type Lifecycle = "free" | "setInput" | "removeInput" | "clearInputs" | "load" | "diff" | symbol;

/** Everything that the page may ask, by name. */
export type Questions = Omit<Workspace, Extract<keyof Workspace, Lifecycle>> & { rules: typeof rules };

/** A `Failure` is an answer like any other. Whatever is thrown out of this worker means that it is broken. */
export type Reply<T> = { value: T } | { failure: Failure };

/** From this many bytes of input, fetching the build that is optimised for speed is worth it. */
const WORTH_THE_FAST_BUILD = 256 * 1024;

/** A workspace, and the sources that it has been given. */
class Desk {
  #held: readonly Source[] = [];

  constructor(readonly workspace: Workspace) {}

  async load(sources: readonly Source[], options: Options, onProgress: (progress: Progress) => void) {
    await this.#hold(sources);
    return this.workspace.load(options, (progress) => onProgress(progress));
  }

  async #hold(sources: readonly Source[]) {
    const inputs = await Promise.all(sources.map((source, index) => source !== this.#held[index] && read(source)));
    for (let count = this.#held.length; count > sources.length; count--) this.workspace.removeInput(count - 1);
    for (const [index, input] of inputs.entries()) if (input) this.workspace.setInput(index, input.name, input.bytes);
    this.#held = sources;
  }
}

/** The desk that has the last good analysis. */
let desk = initSmall().then(() => new Desk(new Workspace()));
let fastDesk: Promise<Desk | null> | undefined;
let given: Source[] = [];

/** Null if it cannot be fetched, as when the network has gone; the small build gives the same answers. */
async function openFastDesk(): Promise<Desk | null> {
  try {
    const fast = await import("../../../pkg/whyalive.js");
    await fast.default();
    return new Desk(new fast.Workspace());
  } catch {
    return null;
  }
}

async function reply<T>(answer: (workspace: Workspace) => T | Promise<T>): Promise<Reply<T>> {
  const { workspace } = await desk;
  try {
    return { value: await answer(workspace) };
  } catch (error) {
    if (error instanceof Error && error.name === "WhyaliveError" && "detail" in error) {
      return { failure: error.detail as Failure };
    }
    if (error instanceof DOMException) {
      const help = "It may have changed on disk since it was opened. Open it again.";
      return { failure: refusal(`A file could not be read (${error.name}).`, help).failure };
    }
    throw error;
  }
}

async function read({ name, content }: Source): Promise<Input> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : await content.arrayBuffer();
  return { name, bytes: bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes) };
}

const api = {
  /** A null source is unchanged since the last call. */
  load: (sources: (Source | null)[], options: Options, onProgress: (progress: Progress) => void) =>
    reply(async () => {
      given = sources.flatMap((source, index) => source ?? given[index] ?? []);
      if (sizeOf(given) >= WORTH_THE_FAST_BUILD) fastDesk ??= openFastDesk();
      const chosen = (await fastDesk) ?? (await desk);
      const summary = await chosen.load(given, options, onProgress);
      desk = Promise.resolve(chosen);
      return summary;
    }),

  ask: (question: keyof Questions, args: unknown[]) =>
    reply((workspace): unknown => Reflect.apply(question === "rules" ? rules : workspace[question], workspace, args)),

  encodeLink: (base: string, sources: Source[], state: Omit<LinkState, "inputs">) =>
    reply(async () => encodeLink(base, { ...state, inputs: await Promise.all(sources.map(read)) })),

  decodeLink: (link: string) => reply(() => decodeLink(link)),
};

export type WorkerApi = typeof api;

expose(api);
