// Builds pkg/: the crate as WebAssembly, with its JavaScript and TypeScript faces.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, runBeside } from "./shell.js";
import { WASM_TARGET, WASM_TARGET_DIR, wasmEnvironment } from "./toolchain.js";

const pkg = join(root, "pkg");

/**
 * Builds the package's module, `whyalive`, or the one that the page starts with, `small`.
 * @param {"release" | "small" | "quick"} profile `quick` is incremental, and keeps function names for stack traces.
 * @param {"whyalive" | "small"} name
 */
export function buildWasm(profile, name = "whyalive") {
  const env = wasmEnvironment();
  run("cargo", cargoBuild(profile), { env });
  const compiled = join(WASM_TARGET_DIR, WASM_TARGET, profile, "whyalive.wasm");
  const strip = profile === "quick" ? [] : ["--remove-name-section", "--remove-producers-section"];
  run("wasm-bindgen", ["--target", "web", "--out-dir", pkg, "--out-name", name, ...strip, compiled], { env });

  for (const file of ["node.js", "index.d.ts"]) copyFileSync(join(root, "web/package", file), join(pkg, file));
  copyFileSync(join(root, "web/src/engine/wire.ts"), join(pkg, "wire.d.ts"));
}

/** Builds both modules at once, since each spends most of its time on one core. */
export async function buildBothModules() {
  const small = runBeside("cargo", cargoBuild("small"), { env: wasmEnvironment() });
  try {
    buildWasm("release");
  } finally {
    await small;
  }
  // This finds the work done, or else shows why it failed.
  buildWasm("small", "small");
}

function cargoBuild(profile) {
  const features = ["--no-default-features", "--features", profile === "small" ? "start-up" : "native"];
  return ["build", "--locked", "--lib", ...features, "--target", WASM_TARGET, "--profile", profile];
}
