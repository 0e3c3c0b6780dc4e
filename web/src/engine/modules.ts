// Where the WebAssembly comes from. A saved web page has `modules.saved.ts` in place of this.
import initSmall from "../../../pkg/small.js";
import fullUrl from "../../../pkg/whyalive_bg.wasm?url";

export async function startSmall(): Promise<void> {
  await initSmall();
}

export function compileFull(): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(fetch(fullUrl));
}
