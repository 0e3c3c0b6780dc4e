// `whyalive top` against `twiggy dominators`, on whyalive's own WebAssembly with its names.
import { copyFileSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure, which } from "../lib/shell.js";
import { buildWasm, compiledWasm } from "../lib/wasm.js";
import { complete, race, requirePrograms } from "./measure.js";

const MUST = 3;
/** The two demangle differently, so a function is known by the hash that ends its name. */
const HASH = /h([0-9a-f]{16})E?"?$/;
/** twiggy also counts a function's type and its entry in the table. */
const RETAINED_TOLERANCE = 0.01;

/** @type {(folder: string, whyalive: string) => Promise<import("./main.js").Row[]>} */
export async function measure(folder, whyalive) {
  requirePrograms(["time"], "time");
  if (!which("twiggy")) throw new Failure("This needs twiggy: cargo install twiggy");
  const path = join(folder, "whyalive.wasm");
  if (!existsSync(path)) {
    await buildWasm("release");
    copyFileSync(compiledWasm("release"), path);
  }

  console.error("Measuring top whyalive.wasm");
  const { symbols } = JSON.parse(complete([whyalive, "top", "--json", "--limit", "0", path]).stdout);
  const functions = symbols.filter(
    ({ kind, declaration, name }) => kind === "function" && !declaration && HASH.test(name),
  );
  checkOwnSizes(functions, sizesByTwiggy(path, [], "shallow_size"));
  checkRetainedSize(functions[0], sizesByTwiggy(path, ["--retained"], "retained_size"));
  const times = race(["twiggy", "dominators", path], [whyalive, "top", path]);
  const input = "`top` on `whyalive.wasm`";
  return [{ input, bytes: statSync(path).size, peer: "`twiggy dominators`", must: MUST, ...times }];
}

/** @type {(path: string, flags: string[], field: string) => Map<string, number>} */
function sizesByTwiggy(path, flags, field) {
  const items = JSON.parse(complete(["twiggy", "top", "--format", "json", ...flags, path]).stdout);
  return new Map(items.map((item) => [hashOf(item), item[field]]));
}

/** @param {{ name: string }} item */
function hashOf({ name }) {
  return HASH.exec(name)?.[1];
}

function checkOwnSizes(functions, byTwiggy) {
  if (functions.length === 0) throw new Failure("whyalive found no function that twiggy can be asked about.");
  for (const symbol of functions) {
    const size = byTwiggy.get(hashOf(symbol));
    if (size !== symbol.own.fileBytes) {
      throw new Failure(`${symbol.label} has ${size} bytes for twiggy, and ${symbol.own.fileBytes} for whyalive.`);
    }
  }
}

function checkRetainedSize(symbol, byTwiggy) {
  const size = byTwiggy.get(hashOf(symbol));
  const isClose = Math.abs(symbol.retained.fileBytes / size - 1) <= RETAINED_TOLERANCE;
  if (!isClose) {
    throw new Failure(
      `${symbol.label} retains ${size} bytes for twiggy, and ${symbol.retained.fileBytes} for whyalive.`,
    );
  }
}
