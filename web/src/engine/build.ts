// A workspace in one of the two WebAssembly modules, and the way to the full module.
import type { Workspace as SmallWorkspace } from "../../../pkg/small.js";
import type { InputBuffer, Workspace } from "../../../pkg/whyalive.js";
import { compileFull } from "./modules";
import { readFile } from "./read-file.js";
import { type Side, type Source, totalSize } from "./source";
import type { Input, Progress, Summary } from "./wire";

/** Puts a source that has been read at an index of the workspace. */
type SetInput = (index: number) => void;

export class Build<W extends SmallWorkspace = SmallWorkspace> {
  #sources: readonly Source[] = [];

  /** What its workspace answers for. */
  analysed: Side | null = null;

  constructor(readonly workspace: W) {}

  async load(side: Side, onProgress: (progress: Progress) => void): Promise<Summary> {
    await this.#setSources(side.sources, onProgress);
    const summary = this.workspace.load(side.options, (progress) => onProgress(progress));
    this.analysed = side;
    return summary;
  }

  async #setSources(sources: readonly Source[], onProgress: (progress: Progress) => void): Promise<void> {
    // Everything is read first, so that a file that cannot be read leaves the workspace as it was.
    const changed = new Map<number, SetInput>();
    const total = totalSize(sources);
    let before = 0;
    for (const [index, source] of sources.entries()) {
      const report = (done: number) => onProgress({ phase: "reading", done: before + done, total });
      if (source !== this.#sources[index]) changed.set(index, await this.read(source, report));
      before += totalSize([source]);
    }
    for (let count = this.#sources.length; count > sources.length; count--) this.workspace.removeInput(count - 1);
    for (const [index, setInput] of changed) setInput(index);
    this.#sources = sources;
  }

  protected async read(source: Source, _onProgress: (done: number) => void): Promise<SetInput> {
    const { name, bytes } = await readInput(source);
    return (index) => this.workspace.setInput(index, name, bytes);
  }
}

/** It gets the large files. */
class FullBuild extends Build<Workspace> {
  readonly #InputBuffer: typeof InputBuffer;

  constructor(module: { Workspace: typeof Workspace; InputBuffer: typeof InputBuffer }) {
    super(new module.Workspace());
    this.#InputBuffer = module.InputBuffer;
  }

  protected override async read(source: Source, onProgress: (done: number) => void): Promise<SetInput> {
    if (typeof source.content === "string") return super.read(source, onProgress);
    const buffer = await readFile(this.#InputBuffer, source.content, onProgress);
    return (index) => this.workspace.setInputBuffer(index, source.name, buffer);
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
    return { module, Workspace: full.Workspace, input: new FullBuild(full), baseline: new FullBuild(full) };
  } catch {
    return null;
  }
}

export async function readInput({ name, content }: Source): Promise<Input> {
  if (typeof content === "string") return { name, bytes: new TextEncoder().encode(content) };
  return { name, bytes: new Uint8Array(await content.arrayBuffer()) };
}
