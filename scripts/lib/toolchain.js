// Finds or installs what compiles the crate to WebAssembly. Downloads go to the user's cache folder.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, Failure, output, root, run, runBeside, which, withPath } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** A folder of its own, since the compiler may not be the one that builds the native command. */
export const WASM_TARGET_DIR = join(root, "target/wasm");

/** Not that of the WebAssembly, since Cargo builds one thing at a time in a folder. */
const BINDGEN_TARGET_DIR = join(root, "target/bindgen");
const BUILD_BINDGEN = [
  ...["build", "--locked", "--package", "whyalive-bindgen"],
  ...["--profile", "draft", "--target-dir", BINDGEN_TARGET_DIR],
];

const WASM_PACK_VERSION = "0.14.0";
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${WASM_TARGET}=1.96.0`];
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "whyalive");

/** The environment in which `cargo` has the wasm target. */
export function wasmEnvironment() {
  if (!which("cargo")) throw new Failure("Rust is not installed. Get it from https://rustup.rs.");
  return { ...withPath(wasmRust()), CARGO_TARGET_DIR: WASM_TARGET_DIR };
}

/** Starts what `buildBindgen` needs, and resolves when that has ended. It is wanted last, so it gives way to others. */
export function startBindgenBuild(env) {
  return runBeside("cargo", BUILD_BINDGEN, { env, givesWay: true });
}

/** Gives the path of the tool in scripts/bindgen. */
export function buildBindgen(env) {
  run("cargo", BUILD_BINDGEN, { env });
  return join(BINDGEN_TARGET_DIR, "draft/whyalive-bindgen");
}

/** `wasmEnvironment`, with `wasm-pack` and the test runner of the `wasm-bindgen` in Cargo.lock. */
export function wasmTestEnvironment() {
  const env = wasmEnvironment();
  // Its default feature is TLS for remote browsers, which is a large C library to compile.
  const folders = cargoTool("wasm-bindgen-cli", "wasm-bindgen", lockedBindgenVersion(), ["--no-default-features"]);
  if (!output("wasm-pack", ["--version"], { env })) folders.push(...wasmPack());
  return { ...env, ...withPath([...folders, env.PATH]) };
}

/** The folders to put on PATH to get `wasm-pack`. conda-forge's build takes seconds, where compiling takes minutes. */
function wasmPack() {
  const prefix = join(cache, `wasm-pack-${WASM_PACK_VERSION}`);
  const conda = findConda();
  if (conda && !existsSync(prefix))
    attempt(conda, [...condaCreate(prefix), "--no-deps", `wasm-pack=${WASM_PACK_VERSION}`]);
  return cargoTool("wasm-pack", "wasm-pack", WASM_PACK_VERSION);
}

const findConda = () => which("micromamba", "mamba", "conda");
const condaCreate = (prefix) => ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge"];

/** The folders to put on PATH to get a Rust with the wasm target: none if the default one has it. */
export function wasmRust() {
  const prefix = join(cache, "toolchain");
  const folders = [join(prefix, "bin")];
  if (hasTarget(WASM_TARGET)) return [];
  if (hasTarget(WASM_TARGET, folders)) return folders;
  if (which("rustup") && addWasmTarget() && hasTarget(WASM_TARGET)) return [];

  const conda = findConda();
  const create = [...condaCreate(prefix), ...CONDA_PACKAGES];
  if (conda) console.error(`Installing a Rust with that target into ${prefix}. It takes 1.9 GB.`);
  if (conda && attempt(conda, create) && hasTarget(WASM_TARGET, folders)) return folders;
  throw new Failure(
    `Rust has no ${WASM_TARGET} target, and it could not be installed. Run one of these, then try again:\n` +
      `  rustup target add ${WASM_TARGET}\n  micromamba ${create.join(" ")}`,
  );
}

/** The one step of the build that changes something outside the checkout and the caches. */
function addWasmTarget() {
  console.error(
    `Rust has no ${WASM_TARGET} target. It will now be added to your own toolchain, outside this folder.\n` +
      `\`rustup target remove ${WASM_TARGET}\` takes it out again.`,
  );
  return attempt("rustup", ["target", "add", WASM_TARGET]);
}

/** Whether the Rust in these folders, or else the default one, can compile for a target. */
export function hasTarget(target, folders = []) {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", target], { env: withPath(folders) });
  return libraries !== undefined && existsSync(libraries);
}

/** The folders to put on PATH to get a tool from crates.io at exactly this version. */
function cargoTool(crate, program, version, flags = []) {
  const prefix = join(cache, `${program}-${version}`);
  const folders = [join(prefix, "bin")];
  if (output(program, ["--version"], { env: withPath(folders) })?.split(" ")[1] !== version) {
    console.error(`Compiling ${crate} ${version}, once. This takes a few minutes.`);
    // The tool runs for seconds, so optimising it would cost more time than it saves.
    const env = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "0", CARGO_PROFILE_RELEASE_DEBUG: "false" };
    run("cargo", ["install", crate, "--version", version, "--root", prefix, ...flags], { env });
  }
  return folders;
}

function lockedBindgenVersion() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\r?\nversion = "([^"]+)"/.exec(lock)?.[1];
  if (!version) throw new Failure("Cargo.lock does not list wasm-bindgen");
  return version;
}
