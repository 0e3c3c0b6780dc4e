// A permalink is a URL that holds a whole case. The crate has the codec.
import { pageError } from "../engine/failure";
import { freshAnalysis } from "./analysis";
import type { NewCase } from "./case";
import { engine } from "./engine";
import { readFiles } from "./files";
import { currentCase } from "./history";
import { decodeView, encodeView } from "./views";

/** The crate looks only at the start of a text, so a large file need not be read to ask. This is ample. */
const START_LENGTH = 64 * 1024;

export async function isPermalink(content: string | Blob): Promise<boolean> {
  return engine.call("isPermalink", await bytesOf(content.slice(0, START_LENGTH)));
}

async function bytesOf(content: string | Blob): Promise<Uint8Array> {
  return new Uint8Array(await new Blob([content]).arrayBuffer());
}

/** Input that does not parse can be shared too; it just has no LLVM version to pin. */
export function makePermalink(base: string): Promise<string> {
  const { sources, options, selection, view, viewSettings } = currentCase.value;
  const summary = freshAnalysis.value?.summary;
  const llvm = summary?.capabilities.passes ? summary.llvm : options.llvm;
  const state = { options: { ...options, llvm }, selection, view: encodeView(view, viewSettings) };
  return engine.encodePermalink(base, sources, state);
}

/** It holds the present analysis, which must be fresh, in place of the sources. */
export function makeSnapshotPermalink(base: string): Promise<string> {
  const { selection, view, viewSettings } = currentCase.value;
  return engine.ask("snapshotLink", base, selection, encodeView(view, viewSettings));
}

export async function readPermalink(permalink: string | Blob): Promise<NewCase> {
  const { inputs, options, selection, view } = await engine.call("decodeLinkBytes", await bytesOf(permalink));
  if (inputs.length === 0) throw pageError("This link holds no input.");
  const files = inputs.map(({ name, bytes }) => new File([bytes.slice()], name));
  return { sources: await readFiles(files, []), options, selection, ...decodeView(view) };
}
