// Every way in: examples, new and dropped files, pasted text, permalinks and reduced cases. Each can be undone.
import { batch, computed } from "@preact/signals";
import { pageError } from "../engine/failure";
import type { Source } from "../engine/source";
import { failure, isSnapshot } from "./analysis";
import { compareWith } from "./baseline";
import { type Baseline, createBaseline, DEFAULT_OPTIONS, describeSources, type NewCase } from "./case";
import { sources } from "./current";
import { openDialog } from "./display";
import { focusEditor } from "./editor";
import { engine } from "./engine";
import { type Example, type ExampleFile, NEW_FILES } from "./examples";
import { readFile, readFiles } from "./files";
import { openCase } from "./history";
import { hasMachineCode } from "./measure";
import { showError } from "./notice";
import { isPermalink, readPermalink } from "./permalink";
import { addSources } from "./sources";

export function openNew(language: keyof typeof NEW_FILES): void {
  const source = NEW_FILES[language];
  batch(() => {
    openCase(`Started ${source.name}.`, { sources: [source] });
    focusEditor();
  });
}

export function openExample({ id, title, files, keep = [], selection }: Example): Promise<void> {
  return showingErrors(async () => {
    const sources = await Promise.all(files.map(fetchExampleFile));
    openCase(`Opened “${title}”.`, { sources, options: { keep }, selection, example: id });
  });
}

async function fetchExampleFile(file: ExampleFile): Promise<Source> {
  if ("content" in file) return file;
  const response = await fetch(file.url);
  if (!response.ok) throw pageError(`${file.name} could not be fetched (status ${response.status}).`);
  return readFile(new File([await response.blob()], file.name));
}

/** Opens files as one program, linked in order, and compares it with `oldFiles` if there are any. */
export function openFiles(files: File[], oldFiles: File[] = []): Promise<void> {
  return showingErrors(async () => {
    if (files.length === 0) return;
    const start = await readCase(files);
    if (oldFiles.length > 0) {
      start.baseline = await readBaseline(oldFiles);
      start.view = "compare";
    }
    openCase(start.options ? "Opened the link." : `Opened ${describeSources(start.sources)}.`, start);
  });
}

export function compareWithFiles(files: File[]): Promise<void> {
  return showingErrors(async () => {
    if (files.length > 0) compareWith(await readBaseline(files));
  });
}

/** A single file may also hold a permalink, and only that gives the case options. */
async function readCase(files: File[]): Promise<NewCase> {
  const [first] = files;
  const sources = await readFiles(files, []);
  return first && files.length === 1 && (await isPermalink(first)) ? readPermalink(first) : { sources };
}

async function readBaseline(files: File[]): Promise<Baseline> {
  const { sources, options } = await readCase(files);
  return createBaseline(sources, options ? { ...DEFAULT_OPTIONS, ...options } : null);
}

export function addFiles(files: File[]): Promise<void> {
  return showingErrors(async () => {
    if (files.length > 0) addSources(await readFiles(files, sources.value));
  });
}

export function openPasted(text: string): Promise<void> {
  const name = /^\s*\{/.test(text) ? "pasted.json" : "pasted.ll";
  return openFiles([new File([text], name)]);
}

export function openPermalink(permalink: string | Blob): Promise<void> {
  return showingErrors(async () => openCase("Opened the link.", await readPermalink(permalink)));
}

/** A skeleton is written in IR or as a value tree. */
export const canReduce = computed(() => !hasMachineCode.value && !isSnapshot.value);

/** Opens a skeleton that gives `name` the same status for the same reason, and offers its permalink. */
export function reduceAndShare(name: string): Promise<void> {
  return showingErrors(async () => {
    if (failure.value) throw pageError("The result is stale, so it cannot be reduced.", "Mend the error first.");
    const message = `Reduced ${describeSources(sources.value)}.`;
    const { file, text, options, selection } = await engine.ask("reduce", name);
    openCase(message, { sources: [{ name: file, content: text }], options, selection });
    openDialog("share");
  });
}

/** If `open` fails, the current case stays and the reason is shown. */
export async function showingErrors(open: () => Promise<void>): Promise<void> {
  try {
    await open();
  } catch (error) {
    showError(error);
  }
}
