// Runs in a worker in Chromium: the time from an input's bytes to its verdict, in a fresh instance
// and again once the browser has compiled its hot code.
import start, { Workspace } from "./pkg/whyalive.js";

self.onmessage = ({ data: url }) => analyse(url).then(self.postMessage.bind(self), reportError);

async function analyse(url) {
  const { memory } = await start();
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const cold = load(url, bytes);
  const memoryBytes = memory.buffer.byteLength;
  return { counts: cold.counts, cold: cold.seconds, warm: load(url, bytes).seconds, memoryBytes };
}

function load(name, bytes) {
  const before = performance.now();
  const workspace = new Workspace();
  workspace.setInput(0, name, bytes);
  const { counts } = workspace.load({});
  const seconds = (performance.now() - before) / 1000;
  workspace.free();
  return { seconds, counts };
}
