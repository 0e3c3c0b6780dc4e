// Makes the benchmark's inputs with real compilers. Files that are already there are kept.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../lib/shell.js";
import { requirePrograms } from "./measure.js";

const programs = join(root, "scripts/bench/programs");

export function makeInputs(folder) {
  requirePrograms(["opt-22", "llvm-as-22", "llvm-link-22", "clang++-22", "time"], "llvm-22 clang-22 time");
  const make = (file, build) => {
    if (!existsSync(join(folder, file))) build();
  };
  const inFolder = (program, ...args) => run(program, args, { cwd: folder });
  const clang = (...args) =>
    inFolder("clang++-22", "-std=c++20", "-S", "-emit-llvm", join(programs, "log.cpp"), ...args);

  make("cpp.ll", () => clang("-o", "cpp.ll"));
  make("cpp-g.ll", () => clang("-g", "-o", "cpp-g.ll"));
  make("rust.ll", () => {
    const whole = ["-C", "lto", "--emit=llvm-ir,link", "--crate-name=rust"];
    inFolder("rustc", "--edition=2021", "-O", "-g", ...whole, join(programs, "sizes.rs"));
  });
  for (const copies of [10, 50]) make(`cpp-x${copies}.ll`, () => linkCopies(folder, copies));
  for (const name of ["rust", "cpp-x10", "cpp-x50"]) make(`${name}.bc`, () => inFolder("llvm-as-22", `${name}.ll`));
}

/** One module with renamed copies of cpp.ll, whose entry points are `main.c1`, `main.c2` and so on. */
function linkCopies(folder, copies) {
  const text = readFileSync(join(folder, "cpp.ll"), "latin1");
  const parts = Array.from({ length: copies }, (_, index) => {
    const part = join(folder, `copy${index + 1}.ll`);
    writeFileSync(part, text.replace(/(?<=[@$])(_Z\w+|main)\b/g, `$1.c${index + 1}`), "latin1");
    return part;
  });
  run("llvm-link-22", ["-S", ...parts, "-o", join(folder, `cpp-x${copies}.ll`)]);
  for (const part of parts) rmSync(part);
}
