// Records real links for the benchmark, as `ld.lld --reproduce` does. Files that are already there are kept.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../lib/shell.js";
import { complete } from "./measure.js";

const programs = join(root, "scripts/bench/programs");

/** Makes NAME.tar in the folder. Beside it, NAME.link has the same files unpacked, which is how lld takes them. */
export function makeLinks(folder) {
  mkdirSync(folder, { recursive: true });
  for (const [name, record] of Object.entries({ rust: recordRust, llvm: recordLlvm })) {
    if (!existsSync(join(folder, `${name}.tar`))) record(folder);
    if (!existsSync(join(folder, `${name}.link`))) {
      run("tar", ["xf", `${name}.tar`, `--one-top-level=${name}.link`, "--strip-components=1"], { cwd: folder });
    }
  }
}

/** A small program with `std` and debug information. */
function recordRust(folder) {
  const flags = ["--edition=2021", "-O", "-g", "-Clink-arg=-Wl,--reproduce=rust.tar"];
  run("rustc", [...flags, join(programs, "sizes.rs"), "-o", "linked"], { cwd: folder });
  rmSync(join(folder, "linked"));
}

/** A compiler, from LLVM's static libraries. */
function recordLlvm(folder) {
  const config = (...args) =>
    complete(["llvm-config-22", ...args])
      .stdout.trim()
      .split(/\s+/);
  // Debian has Polly in a package of its own. Without it, one function stays undefined.
  const libraries = config("--link-static", "--libfiles", "all-targets", "passes", "irreader").filter((path) =>
    existsSync(path),
  );
  const linking = ["-fuse-ld=lld", "-Wl,--gc-sections,--unresolved-symbols=ignore-all,--reproduce=llvm.tar"];
  const source = ["-x", "c", ...config("--cflags"), join(programs, "backends.c"), "-x", "none"];
  complete(["clang++-22", ...source, ...libraries, ...linking, "-o", "linked"], { cwd: folder });
  rmSync(join(folder, "linked"));
}
