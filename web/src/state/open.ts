// Every way in: examples, files, pasted text, links and reduced cases. Each can be undone.
import { refusal } from "../engine/failure";
import type { Source } from "../engine/source";
import { engine } from "./analysis";
import type { Example } from "./examples";
import { showError } from "./notice";
import { addSources, DEFAULT_OPTIONS, describe, replaceSession, sources, VIEWS } from "./session";
import { checkSize, isLink, sourceFrom } from "./sources";

/** Runs a way in, and says whether it worked. If not, the session is untouched and the reason is shown. */
async function attempt(open: () => Promise<unknown>): Promise<boolean> {
  try {
    await open();
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}

export function openExample({ id, title, files, keep = [], selection = null, view = "graph" }: Example) {
  return attempt(async () => {
    const read = async ([name, file]: [string, Example["files"][string]]): Promise<Source> => {
      if (typeof file === "string") return { name, content: file };
      const response = await fetch(file.url);
      if (!response.ok) throw refusal(`${name} could not be fetched (status ${response.status}).`);
      return { name, content: await response.text() };
    };
    const sources = await Promise.all(Object.entries(files).map(read));
    const options = { ...DEFAULT_OPTIONS, keep };
    replaceSession(`Opened “${title}”.`, { sources, options, selection, view, example: id });
  });
}

async function readFiles(files: File[], beside: readonly Source[]): Promise<Source[]> {
  checkSize([...beside, ...files.map((file) => ({ name: file.name, content: file }))]);
  return Promise.all(files.map((file) => sourceFrom(file.name, file)));
}

/** Opens files as one program, linked in order. A single file may also hold a link. */
export function openFiles(files: File[]) {
  return attempt(async () => {
    const [first] = files;
    if (!first) return;
    const read = await readFiles(files, []);
    if (files.length === 1 && isLink(await first.slice(0, 2000).text())) return openLink(await first.text());
    replaceSession(`Opened ${describe(read)}.`, { sources: read });
  });
}

export function addFiles(files: File[]) {
  return attempt(async () => files.length > 0 && addSources(await readFiles(files, sources.value)));
}

export function addEmptyModule() {
  let count = sources.value.length + 1;
  while (sources.value.some(({ name }) => name === `module${count}.ll`)) count++;
  const name = `module${count}.ll`;
  addSources([{ name, content: `source_filename = "${name}"\n\n` }]);
}

export function openPasted(text: string) {
  return openFiles([new File([text], /^\s*\{/.test(text) ? "pasted.json" : "pasted.ll")]);
}

export function openLink(link: string) {
  return attempt(async () => {
    const { inputs, options, selection, view } = await engine.decodeLink(link.trim());
    const sources = await Promise.all(inputs.map(({ name, bytes }) => sourceFrom(name, new Blob([bytes.slice()]))));
    if (sources.length === 0) throw refusal("This link holds no input.");
    const known = VIEWS.find((name) => name === view) ?? "graph";
    replaceSession("Opened the link.", { sources, options, selection, view: known });
  });
}

/** Replaces the session with a skeleton that gives `name` the same status for the same reason. */
export function openReduced(name: string) {
  return attempt(async () => {
    const { file, text, options, selection } = await engine.ask("reduce", name);
    const reduced = [{ name: file, content: text }];
    replaceSession(`Reduced ${describe(sources.value)}.`, { sources: reduced, options, selection });
  });
}
