// Finds or installs what compiles the crate to WebAssembly. Downloads go to the user's cache folder.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, Failure, output, root, run, which, withPath } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** A folder of its own, since the compiler may not be the one that builds the native command. */
export const WASM_TARGET_DIR = join(root, "target/wasm");

const WASM_PACK_VERSION = "0.14.0";
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${WASM_TARGET}=1.96.0`];
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "whyalive");

/** The environment in which `cargo` has the wasm target and `wasm-bindgen` matches Cargo.lock. */
export function wasmEnvironment() {
  if (!which("cargo")) throw new Failure("Rust is not installed. Get it from https://rustup.rs.");
  // Its default feature is TLS for remote browsers, which is a large C library to compile.
  const bindgen = cargoTool("wasm-bindgen-cli", "wasm-bindgen", lockedBindgenVersion(), ["--no-default-features"]);
  const folders = [...wasmRust(), ...bindgen];
  return { ...withPath(folders), CARGO_TARGET_DIR: WASM_TARGET_DIR };
}

/** `wasmEnvironment`, with `wasm-pack` too. */
export function wasmTestEnvironment() {
  const env = wasmEnvironment();
  if (output("wasm-pack", ["--version"], { env })) return env;
  return { ...env, ...withPath([...wasmPack(), env.PATH]) };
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
  if (hasWasmTarget([])) return [];
  if (hasWasmTarget(folders)) return folders;
  if (which("rustup") && attempt("rustup", ["target", "add", WASM_TARGET]) && hasWasmTarget([])) return [];

  const conda = findConda();
  const create = [...condaCreate(prefix), ...CONDA_PACKAGES];
  if (conda && attempt(conda, create) && hasWasmTarget(folders)) return folders;
  throw new Failure(
    `Rust has no ${WASM_TARGET} target, and it could not be installed. Run one of these, then try again:\n` +
      `  rustup target add ${WASM_TARGET}\n  micromamba ${create.join(" ")}`,
  );
}

function hasWasmTarget(folders) {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env: withPath(folders) });
  return libraries !== undefined && existsSync(libraries);
}

/** The folders to put on PATH to get a tool from crates.io at exactly this version. */
function cargoTool(crate, program, version, flags = []) {
  const prefix = join(cache, `${program}-${version}`);
  const folders = [join(prefix, "bin")];
  if (output(program, ["--version"], { env: withPath(folders) })?.split(" ")[1] !== version) {
    console.error(`Compiling ${crate} ${version}, once. This takes a few minutes.`);
    // The tool runs for seconds, so optimising it fully would cost more time than it saves.
    const env = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "1", CARGO_PROFILE_RELEASE_DEBUG: "false" };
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
