import type { Options } from "./wire";

/** An input as the page holds it: editable text, or a file that only the worker reads. */
export interface Source {
  name: string;
  content: string | Blob;
}

/** What one analysis is of. A comparison has two. */
export interface Side {
  sources: readonly Source[];
  options: Options;
}

export function sizeOf({ content }: Source): number {
  return typeof content === "string" ? content.length : content.size;
}

export function totalSize(sources: readonly Source[]): number {
  return sources.reduce((sum, source) => sum + sizeOf(source), 0);
}
