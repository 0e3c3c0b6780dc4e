// A workspace in one of the two WebAssembly modules, and the way to the full module.
import type { Workspace as SmallWorkspace } from "../../../pkg/small.js";
import type { Workspace } from "../../../pkg/whyalive.js";
import { compileFull } from "./modules";
import type { Side, Source } from "./source";
import type { Input, Progress, Summary } from "./wire";

export class Build<W extends SmallWorkspace = SmallWorkspace> {
  #sources: readonly Source[] = [];

  /** What its workspace answers for. */
  analysed: Side | null = null;

  constructor(readonly workspace: W) {}

  async load(side: Side, onProgress: (progress: Progress) => void): Promise<Summary> {
    await this.#setSources(side.sources);
    const summary = this.workspace.load(side.options, (progress) => onProgress(progress));
    this.analysed = side;
    return summary;
  }

  async #setSources(sources: readonly Source[]): Promise<void> {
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

/** The module that is optimised for speed, reads machine code and answers every question. */
export interface FullModule {
  module: WebAssembly.Module;
  Workspace: typeof Workspace;
  /** The workspaces of the input, and of what it is compared with. */
  input: Build<Workspace>;
  baseline: Build<Workspace>;
}

/** Null if it cannot be fetched, as when the network has gone. Where the small module answers, the two agree. */
export async function startFull(known: WebAssembly.Module | null): Promise<FullModule | null> {
  try {
    const [full, module] = await Promise.all([import("../../../pkg/whyalive.js"), known ?? compileFull()]);
    await full.default({ module_or_path: module });
    const { Workspace } = full;
    return { module, Workspace, input: new Build(new Workspace()), baseline: new Build(new Workspace()) };
  } catch {
    return null;
  }
}

export async function readInput({ name, content }: Source): Promise<Input> {
  if (typeof content === "string") return { name, bytes: new TextEncoder().encode(content) };
  return { name, bytes: new Uint8Array(await content.arrayBuffer()) };
}
