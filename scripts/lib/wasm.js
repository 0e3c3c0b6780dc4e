// Builds pkg/: the crate as WebAssembly, with its JavaScript and TypeScript faces.
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, root, run } from "./shell.js";
import { WASM_TARGET, WASM_TARGET_DIR, wasmEnvironment } from "./toolchain.js";

const pkg = join(root, "pkg");

/** @param {"release" | "quick"} profile `quick` is incremental and skips wasm-opt. */
export function buildWasm(profile) {
  const env = wasmEnvironment();
  const cargo = ["build", "--locked", "--lib", "--no-default-features", "--target", WASM_TARGET, "--profile", profile];
  run("cargo", cargo, { env });

  const compiled = join(WASM_TARGET_DIR, WASM_TARGET, profile, "whyalive.wasm");
  const module = join(pkg, "whyalive_bg.wasm");
  const stampFile = join(WASM_TARGET_DIR, "pkg.stamp");
  const stamp = `${profile} ${statSync(compiled).mtimeMs}`;
  const isCurrent = existsSync(module) && existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp;
  if (!isCurrent) {
    const strip = profile === "release" ? ["--remove-name-section", "--remove-producers-section"] : [];
    run("wasm-bindgen", ["--target", "web", "--out-dir", pkg, ...strip, compiled], { env });
    if (profile === "release" && output("wasm-opt", ["--version"], { env })) {
      run("wasm-opt", ["-O2", module, "-o", module], { env });
    }
    writeFileSync(stampFile, stamp);
  }

  mkdirSync(pkg, { recursive: true });
  for (const file of ["node.js", "index.d.ts"]) copyFileSync(join(root, "web/package", file), join(pkg, file));
  copyFileSync(join(root, "web/src/engine/wire.ts"), join(pkg, "wire.d.ts"));
}
