// Editing, adding, closing and reopening the files of the current case. A closed file stays with its case.
import { batch } from "@preact/signals";
import type { Source } from "../engine/source";
import { createSourceFile, describeSources, type SourceFile } from "./case";
import { activeSource, closedSources, missingSources, sources } from "./current";
import { focusEditor, goTo, keepEditorInPlace, startOfLine } from "./editor";
import { updateCase } from "./history";
import { notice } from "./notice";

export function editSource(id: string, text: string): void {
  keepEditorInPlace();
  updateCase({ sources: sources.value.map((source) => (source.id === id ? { ...source, content: text } : source)) });
}

export function showSource(index: number): void {
  keepEditorInPlace();
  updateCase({ activeSource: index });
}

export function addSources(added: readonly Source[]): void {
  const files = added.map(createSourceFile);
  keepEditorInPlace();
  batch(() => {
    updateCase({
      activeSource: sources.value.length,
      sources: [...sources.value, ...files],
      missingSources: missingSources.value.filter((name) => !files.some((file) => file.name === name)),
    });
    focusEditor();
    notice.value = {
      text: `Added ${describeSources(files)}.`,
      action: { label: "Undo", run: () => closeSources(files) },
    };
  });
}

export function addEmptyModule(): void {
  let number = sources.value.length + 1;
  while (sources.value.some(({ name }) => name === `module${number}.ll`)) number++;
  const name = `module${number}.ll`;
  batch(() => {
    addSources([{ name, content: `source_filename = "${name}"\n\n` }]);
    goTo(startOfLine(activeSource.value, 3));
  });
}

export function forgetMissingSources(): void {
  updateCase({ missingSources: [] });
}

export function closeSources(files: readonly SourceFile[]): void {
  function reopenAll() {
    for (const { id } of files.toReversed()) reopenSource(id);
  }
  batch(() => {
    for (const { id } of files) closeSource(id);
    notice.value = { text: `Closed ${describeSources(files)}.`, action: { label: "Undo", run: reopenAll } };
  });
}

/** A case keeps at least one source. */
function closeSource(id: string): void {
  const index = sources.value.findIndex((source) => source.id === id);
  const source = sources.value[index];
  if (!source || sources.value.length === 1) return;
  updateCase({
    sources: sources.value.toSpliced(index, 1),
    closedSources: [...closedSources.value, { source, index }],
    activeSource: activeSource.value < index ? activeSource.value : Math.max(0, activeSource.value - 1),
    example: null,
  });
}

/** Puts a closed file back in its place, and leaves the other files as they now are. */
export function reopenSource(id: string): void {
  const closed = closedSources.value.find(({ source }) => source.id === id);
  if (!closed) return;
  const index = Math.min(closed.index, sources.value.length);
  batch(() => {
    updateCase({
      sources: sources.value.toSpliced(index, 0, closed.source),
      closedSources: closedSources.value.filter((other) => other !== closed),
      activeSource: index,
    });
    notice.value = null;
  });
}
