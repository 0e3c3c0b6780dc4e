/** An input as the page holds it: editable text, or a file that only the worker reads. */
export interface Source {
  name: string;
  content: string | Blob;
}

export function sizeOf(sources: readonly Source[]): number {
  return sources.reduce((sum, { content }) => sum + (typeof content === "string" ? content.length : content.size), 0);
}
