// Builds pkg/: the crate as WebAssembly, with its JavaScript and TypeScript faces.
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, runBeside } from "./shell.js";
import { buildBindgen, startBindgenBuild, WASM_TARGET, WASM_TARGET_DIR, wasmEnvironment } from "./toolchain.js";

const pkg = join(root, "pkg");

/** What pkg/ is made from. */
export const MODULE_SOURCES = [
  ".cargo",
  "Cargo.lock",
  "Cargo.toml",
  "crate/Cargo.toml",
  "crate/src",
  "scripts/bindgen",
  "scripts/lib/wasm.js",
  "web/package",
];

/**
 * Builds the full module alone, and lets it stand in for the one that the page starts with.
 * @param {"draft" | "quick" | "release"} profile `quick` is incremental, and keeps function names for stack traces.
 */
export async function buildWasm(profile) {
  const env = wasmEnvironment();
  await besideOthers([startBindgenBuild(env)], () => run("cargo", cargoBuild(profile), { env }));
  writeFaces(buildBindgen(env), profile, "whyalive");
  const standIn = 'export * from "./whyalive.js";\nexport { default } from "./whyalive.js";\n';
  for (const file of ["small.js", "small.d.ts"]) writeFileSync(join(pkg, file), standIn);
  for (const file of ["small_bg.wasm", "small_bg.wasm.d.ts"]) rmSync(join(pkg, file), { force: true });
}

/** Builds the package's module and the one that the page starts with at once, since each mostly uses one core. */
export async function buildBothModules() {
  const env = wasmEnvironment();
  const others = [startBindgenBuild(env), runBeside("cargo", cargoBuild("small"), { env })];
  await besideOthers(others, () => run("cargo", cargoBuild("release"), { env }));
  // These two find the work done, or else show why it failed.
  run("cargo", cargoBuild("small"), { env });
  const bindgen = buildBindgen(env);
  writeFaces(bindgen, "release", "whyalive");
  writeFaces(bindgen, "small", "small");
}

/** Leaves no build running when `work` fails. */
async function besideOthers(others, work) {
  try {
    work();
  } finally {
    await Promise.all(others);
  }
}

function cargoBuild(profile) {
  const features = ["--no-default-features", "--features", profile === "small" ? "start-up" : "native"];
  // Without the rlib, only what JavaScript can reach is compiled.
  const command = profile === "draft" ? ["rustc", "--crate-type", "cdylib"] : ["build"];
  const target = ["--package", "whyalive", "--lib", "--target", WASM_TARGET];
  return [...command, "--locked", ...target, ...features, "--profile", profile];
}

/**
 * The path of the module as the compiler wrote it, with its names.
 * @param {string} profile
 */
export function compiledWasm(profile) {
  return join(WASM_TARGET_DIR, WASM_TARGET, profile, "whyalive.wasm");
}

function writeFaces(bindgen, profile, name) {
  run(bindgen, [compiledWasm(profile), pkg, name, ...(profile === "quick" ? [] : ["--strip"])]);
  for (const file of ["node.js", "index.d.ts"]) copyFileSync(join(root, "web/package", file), join(pkg, file));
  copyFileSync(join(root, "web/src/engine/wire.ts"), join(pkg, "wire.d.ts"));
}
