// Moving data between the page and the user's machine.
import { notice, showError } from "../../state/notice";

export function download(name: string, content: BlobPart, type = "text/plain") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies to the clipboard, and says whether that worked. */
export async function copy(text: string | Promise<string>): Promise<boolean> {
  try {
    const content = await text;
    await navigator.clipboard.writeText(content);
    return true;
  } catch (error) {
    if (error instanceof DOMException || !navigator.clipboard) {
      notice.value = { text: "The browser did not allow copying. Select the text and copy it by hand.", isError: true };
    } else {
      showError(error);
    }
    return false;
  }
}

export function chooseFiles(use: (files: File[]) => void) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => use([...(input.files ?? [])]);
  input.click();
}

/** A file name without its extension. */
export const stem = (name: string) => name.replace(/\.[^.]*$/, "");
