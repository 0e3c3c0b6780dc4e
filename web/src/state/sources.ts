// Turns files and pasted text into sources, and decides which of them can be edited.
import { refusal } from "../engine/failure";
import { type Source, sizeOf } from "../engine/source";

const MIB = 1024 * 1024;
/** Larger text is shown in excerpts: the editor would block the page, and analysis could not follow typing. */
export const LARGEST_EDITABLE = 4 * MIB;
/** The crate's limit in WebAssembly, checked here too so that a larger file is never read into memory. */
const LARGEST_INPUT = 256 * MIB;

export function isLarge(sources: readonly Source[]): boolean {
  return sizeOf(sources) > LARGEST_EDITABLE;
}

export function checkSize(sources: readonly Source[]) {
  const size = sizeOf(sources);
  if (size <= LARGEST_INPUT) return;
  throw refusal(
    `The input has ${Math.ceil(size / MIB)} MiB, and the page's limit is ${LARGEST_INPUT / MIB} MiB.`,
    "The whyalive command reads up to 1 GiB.",
  );
}

/** Small UTF-8 text becomes editable. Anything else keeps its bytes exactly. */
export async function sourceFrom(name: string, blob: Blob): Promise<Source> {
  if (blob.size > LARGEST_EDITABLE) return { name, content: blob };
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return { name, content: asText(bytes) ?? new Blob([bytes]) };
}

function asText(bytes: Uint8Array): string | null {
  try {
    return bytes.includes(0) ? null : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** Whether text is a playground link, of any base and any version. */
export function isLink(text: string): boolean {
  return /^\s*(?:[a-z]+:\/\/[^\s#]*)?#v\d+:/.test(text.slice(0, 2000));
}
