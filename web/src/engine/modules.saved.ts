// The WebAssembly of a saved web page. It holds only the full module, which also stands in for the small one.
import init from "../../../pkg/whyalive.js";
import gzippedUrl from "../../../pkg/whyalive_bg.wasm?gzip";

const compiled = inflate().then((bytes) => WebAssembly.compile(bytes));

async function inflate(): Promise<ArrayBuffer> {
  const { body } = await fetch(gzippedUrl);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function startSmall(): Promise<void> {
  await init({ module_or_path: compiled });
}

export function compileFull(): Promise<WebAssembly.Module> {
  return compiled;
}
