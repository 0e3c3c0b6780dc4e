// Builds a real C++ program to bitcode: Google's `protoc`, whose sources are in the crate protobuf-src.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { complete } from "./measure.js";

const MANIFEST = `[package]
name = "sources"
edition = "2024"

[lib]
path = "none.rs"

[dependencies]
protobuf-src = "=1.1.0"

[workspace]
`;

/**
 * Gives the paths of the modules. Those that are already there are kept.
 * @type {(folder: string) => Promise<string[]>}
 */
export async function makeProtoc(folder) {
  mkdirSync(folder, { recursive: true });
  const sources = fetchSources(folder);
  const units = readdirSync(sources, { recursive: true }).filter(isOfProgram).sort();
  const moduleOf = (unit) => join(folder, `${unit.replace("google/protobuf/", "").replaceAll("/", "-")}.bc`);

  const waiting = units.filter((unit) => !existsSync(moduleOf(unit)));
  if (waiting.length > 0) console.error(`Compiling ${waiting.length} files of protoc, once.`);
  const compileAll = async () => {
    for (let unit = waiting.pop(); unit; unit = waiting.pop()) {
      const args = ["-std=c++14", "-w", "-I.", "-c", "-emit-llvm", unit, "-o", moduleOf(unit)];
      await promisify(execFile)("clang++-22", args, { cwd: sources });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, compileAll));
  return units.map(moduleOf);
}

/** @param {string} path */
function isOfProgram(path) {
  return path.endsWith(".cc") && !/test|mock/.test(path);
}

/** @param {string} folder */
function fetchSources(folder) {
  writeFileSync(join(folder, "Cargo.toml"), MANIFEST);
  const metadata = complete(["cargo", "metadata", "--format-version=1"], { cwd: folder, encoding: "utf8" });
  const crate = JSON.parse(metadata.stdout).packages.find(({ name }) => name === "protobuf-src");
  return join(dirname(crate.manifest_path), "protobuf/src");
}
