// Runs in a worker in Chromium: the time from an input's bytes to its verdict, in a fresh instance.
import start, { Workspace } from "./pkg/whyalive.js";

self.onmessage = ({ data: url }) => analyse(url).then(self.postMessage.bind(self), reportError);

async function analyse(url) {
  const { memory } = await start();
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const before = performance.now();
  const workspace = new Workspace();
  workspace.setInput(0, url, bytes);
  const { counts } = workspace.load({});
  return { seconds: (performance.now() - before) / 1000, counts, bytes: memory.buffer.byteLength };
}
