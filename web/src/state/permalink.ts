// A permalink is a URL that holds a whole case. The crate has the codec.
import { pageError } from "../engine/failure";
import type { SharedCase } from "../engine/service";
import type { Side, Source } from "../engine/source";
import type { Input, LinkState, Summary } from "../engine/wire";
import { freshAnalysis } from "./analysis";
import { oldSide, summarise } from "./baseline";
import { createBaseline, type NewCase, unlessShared } from "./case";
import { engine } from "./engine";
import { readFiles } from "./files";
import { currentCase } from "./history";
import { decodeView, encodeView, type ViewSettings } from "./views";

/** The crate looks only at the start of a text, so a large file need not be read to ask. This is ample. */
const START_LENGTH = 64 * 1024;

export async function isPermalink(content: string | Blob): Promise<boolean> {
  return engine.call("isPermalink", await bytesOf(content.slice(0, START_LENGTH)));
}

async function bytesOf(content: string | Blob): Promise<Uint8Array> {
  return new Uint8Array(await new Blob([content]).arrayBuffer());
}

/** What stands for the files of a case when it is shared. */
export type Contents = "inputs" | "snapshot";

export async function makePermalink(base: string, contents: Contents = "inputs"): Promise<string> {
  return engine.encodePermalink(base, await shareCase(contents));
}

/** What a permalink of the current case holds. A snapshot needs a fresh analysis. */
export async function shareCase(contents: Contents): Promise<SharedCase> {
  const { sources, options, selection, view, viewSettings } = currentCase.value;
  const summary = freshAnalysis.value?.summary ?? null;
  const baseline = oldSide.value && (await shareBaseline(oldSide.value, contents));
  if (!isSharedAsSnapshot(summary, contents)) {
    return { ...withVersion({ sources, options }, summary), selection, view: encodeView(view, viewSettings), baseline };
  }
  // An edit may have renamed the selection.
  const selected = selection === null ? null : await engine.ask("item", selection).catch(() => null);
  const saved = await engine.ask("sharedState", selected?.id, "snapshot");
  const savedView = encodeView(view, withoutPaths(viewSettings));
  return { ...(await readSide(saved)), selection: saved.selection, view: savedView, baseline };
}

async function shareBaseline(side: Side, contents: Contents): Promise<Side> {
  const summary = await summarise(side);
  if (!isSharedAsSnapshot(summary, contents)) return withVersion(side, summary);
  return readSide(await engine.askBaseline(side, "sharedState", null, "snapshot"));
}

/** A snapshot that the user has opened is written anew too, since its paths have their folders. */
function isSharedAsSnapshot(summary: Summary | null, contents: Contents): boolean {
  return contents === "snapshot" || summary?.language === "snapshot";
}

/** Input that does not parse can be shared too; it just has no LLVM version to pin. */
function withVersion({ sources, options }: Side, summary: Summary | null): Side {
  const llvm = summary?.capabilities.passes ? summary.llvm : options.llvm;
  return { sources, options: { ...options, llvm } };
}

/** A box that stands for a source file or an object is named by a path, which a shared snapshot does not have. */
function withoutPaths(settings: ViewSettings): ViewSettings {
  const isPath = settings.size.grouping === "file" || settings.size.grouping === "object";
  return isPath ? { ...settings, size: { ...settings.size, zoom: null } } : settings;
}

export async function readPermalink(permalink: string | Blob): Promise<NewCase> {
  const state = await engine.call("decodeLinkBytes", await bytesOf(permalink));
  const side = await readSide(state);
  const old = state.baseline && (await readSide(state.baseline));
  const baseline = old && createBaseline(old.sources, unlessShared(old.options, side.options));
  return { ...side, baseline, selection: state.selection, ...decodeView(state.view ?? (baseline ? "compare" : null)) };
}

async function readSide({ inputs, options }: LinkState): Promise<Side> {
  if (inputs.length === 0) throw pageError("This link holds no input.");
  return { sources: await readInputs(inputs), options };
}

function readInputs(inputs: Input[]): Promise<Source[]> {
  const files = inputs.map(({ name, bytes }) => new File([bytes.slice()], name));
  return readFiles(files, []);
}
