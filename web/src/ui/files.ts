// Moving data between the page and the user's machine.

export function download(name: string, content: BlobPart, type = "text/plain"): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** Call this within a click. Safari refuses a write that comes after an `await`, so the clipboard gets the promise. */
export async function copyToClipboard(text: Promise<string>): Promise<void> {
  // Firefox has `ClipboardItem` from version 127.
  if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await text);
  const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
}

export function chooseFiles(onChosen: (files: File[]) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => onChosen([...(input.files ?? [])]);
  input.click();
}

export function withoutExtension(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
