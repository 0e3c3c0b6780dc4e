// Turns files into sources, and decides which of them can be edited.

import { pageError } from "../engine/failure";
import { type Source, totalSize } from "../engine/source";
import { fetchLimits } from "./limits";

const MIB = 1024 * 1024;
/** Larger text is shown in excerpts: the editor would block the page, and analysis could not follow typing. */
export const LARGEST_EDITABLE = 4 * MIB;

export function isLarge(sources: readonly Source[]): boolean {
  return totalSize(sources) > LARGEST_EDITABLE;
}

/** Reads files that are to be analysed together with `others`. */
export async function readFiles(files: File[], others: readonly Source[]): Promise<Source[]> {
  const size = totalSize(others) + files.reduce((sum, file) => sum + file.size, 0);
  // The crate checks this too, but only once the files are in memory.
  const { largestInput } = await fetchLimits();
  if (size > largestInput) {
    throw pageError(
      `The input has ${Math.ceil(size / MIB)} MiB, and the page's limit is ${largestInput / MIB} MiB.`,
      "The whyalive command takes larger inputs.",
    );
  }
  return Promise.all(files.map(readFile));
}

/** Small UTF-8 text becomes editable. Anything else keeps its bytes exactly. */
export async function readFile(file: File): Promise<Source> {
  if (file.size > LARGEST_EDITABLE) return { name: file.name, content: file };
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, content: decodeUtf8(bytes) ?? new Blob([bytes]) };
}

function decodeUtf8(bytes: Uint8Array): string | null {
  if (bytes.includes(0)) return null;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}
