// Holds the WebAssembly workspace. The graph never leaves this worker; the page asks for the part that it shows.
import { expose } from "comlink";
import init, { decodeLink, encodeLink, rules, Workspace } from "../../../pkg/whyalive.js";
import { refusal } from "./failure";
import type { Failure, Input, LinkState, Options, Progress } from "./wire";

/** An input as the page holds it: editable text, or a file that is only read here. */
export interface Source {
  name: string;
  content: string | Blob;
}

type Lifecycle = "free" | "setInput" | "removeInput" | "clearInputs" | "load" | "diff" | symbol;

/** Everything that the page may ask, by name. */
export type Questions = Omit<Workspace, Extract<keyof Workspace, Lifecycle>> & { rules: typeof rules };

/** A `Failure` is an answer like any other. Whatever is thrown out of this worker means that it is broken. */
export type Reply<T> = { value: T } | { failure: Failure };

const ready = init().then(() => new Workspace());
let inputCount = 0;

async function reply<T>(answer: (workspace: Workspace) => T | Promise<T>): Promise<Reply<T>> {
  const workspace = await ready;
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
    reply(async (workspace) => {
      const inputs = await Promise.all(sources.map((source) => source && read(source)));
      for (; inputCount > sources.length; inputCount--) workspace.removeInput(inputCount - 1);
      for (const [index, input] of inputs.entries()) if (input) workspace.setInput(index, input.name, input.bytes);
      inputCount = inputs.length;
      // The workspace has its own copy, and this one is as large.
      inputs.length = 0;
      return workspace.load(options, (progress) => onProgress(progress));
    }),

  ask: (question: keyof Questions, args: unknown[]) =>
    reply((workspace): unknown => Reflect.apply(question === "rules" ? rules : workspace[question], workspace, args)),

  encodeLink: (base: string, sources: Source[], state: Omit<LinkState, "inputs">) =>
    reply(async () => encodeLink(base, { ...state, inputs: await Promise.all(sources.map(read)) })),

  decodeLink: (link: string) => reply(() => decodeLink(link)),
};

export type WorkerApi = typeof api;

expose(api);
