import { useEffect, useState } from "preact/hooks";
import { isChoosingBaseline } from "../state/baseline";
import { openDialog } from "../state/display";
import { expectFiles } from "../state/engine";
import { compareWithFiles, openFiles, openPasted } from "../state/open";

/** Dropping, pasting and shortcuts work anywhere on the page. Returns whether files are being dragged over it. */
export function useWindowEvents(): boolean {
  const [isDragging, setDragging] = useState(false);

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    expectFiles();
    setDragging(true);
  }

  function onDragLeave({ relatedTarget }: DragEvent) {
    const hasLeftWindow = relatedTarget === null;
    if (hasLeftWindow) setDragging(false);
  }

  function onDrop(event: DragEvent) {
    setDragging(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const open = isChoosingBaseline.value ? compareWithFiles : openFiles;
    open([...event.dataTransfer.files]);
  }

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("dragover", onDragOver, { signal });
    addEventListener("dragleave", onDragLeave, { signal });
    addEventListener("drop", onDrop, { signal });
    addEventListener("paste", onPaste, { signal });
    addEventListener("keydown", onKeyDown, { signal });
    return () => listening.abort();
  }, []);
  return isDragging;
}

function onPaste(event: ClipboardEvent): void {
  if (isInTextField(event) || !event.clipboardData) return;
  const text = event.clipboardData.getData("text/plain");
  if (event.clipboardData.files.length > 0) openFiles([...event.clipboardData.files]);
  else if (text) openPasted(text);
}

function onKeyDown(event: KeyboardEvent): void {
  const hasModifier = event.ctrlKey || event.metaKey;
  const opensPalette = hasModifier ? event.key === "k" : event.key === "/" && !isInTextField(event);
  if (!opensPalette) return;
  event.preventDefault();
  openDialog("palette");
}

function isInTextField(event: Event): boolean {
  return event.composedPath().some((target) => target instanceof Element && target.matches("input, .cm-editor"));
}
