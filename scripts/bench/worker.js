// Runs in a worker in Chromium, and does what the page's worker does: it warms up, then analyses each file.
import init, { InputBuffer, Workspace } from "./pkg/whyalive.js";
import { readFile } from "./read-file.js";
import { warmUp } from "./warm-up.js";

let workspace = null;
const starting = init();
starting.then(() => warmUp(Workspace, () => workspace === null));

self.onmessage = ({ data }) => answer(data).then(self.postMessage.bind(self), reportError);

async function answer({ question, file }) {
  const { memory } = await starting;
  if (question === "report") return { report: JSON.stringify(workspace.report()) };
  // A workspace that is kept would see that the file has not changed.
  workspace?.free();
  workspace = new Workspace();
  workspace.setInputBuffer(0, file.name, await readFile(InputBuffer, file));
  workspace.load({});
  return { memoryBytes: memory.buffer.byteLength };
}
