// `npm run bench:edits`: whether the first edit that `cuts` offers frees what it says.
// A line of the programs may end with `// or: …`, which is what a person would write there instead.
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromCaller, parseArguments } from "../lib/arguments.js";
import { Failure, main, root, withPath } from "../lib/shell.js";
import { WASM_TARGET, wasmRust } from "../lib/toolchain.js";
import { buildCommand, complete, printTable, requirePrograms } from "./measure.js";

const MOST_ERROR = 0.1;
const ALTERNATIVE = " // or: ";
const RECORDING = "link.tar";
const SHIPPED = "shipped";

const USAGE = `npm run bench:edits -- [OPTIONS]
  --command PATH  the whyalive to measure [default: a new release build]`;

const RUSTC = ["rustc", "--edition=2024", "-O", "-g", "-o", "built"];
/** wasm-ld does not read `LLD_REPRODUCE`. */
const FOR_WASM = ["--crate-type=cdylib", `--target=${WASM_TARGET}`, `-Clink-arg=--reproduce=${RECORDING}`];
const CLANG = ["clang-22", "--target=thumbv7m-none-eabi", "-ffreestanding", "-Os", "-g", "-ffunction-sections", "-c"];
const STRIP = ["llvm-strip-22", "built", "-o", SHIPPED];

/** Each program's commands write the file that is shipped, and link once. */
const PROGRAMS = [
  {
    title: "Rust program",
    question: ["core::fmt::float::*"],
    commands: [[...RUSTC, "durations.rs"], STRIP],
  },
  {
    title: "Rust library for WebAssembly",
    question: [],
    folders: wasmRust,
    commands: [[...RUSTC, ...FOR_WASM, "fields.rs"], STRIP],
  },
  {
    title: "Cortex-M firmware",
    question: ["--own", "main.c"],
    commands: [
      [...CLANG, "-fdata-sections", "firmware/main.c", "firmware/support.c"],
      ["ld.lld-22", "--gc-sections", "-T", "firmware/memory.ld", "main.o", "support.o", "-o", "built"],
      ["llvm-objcopy-22", "-O", "binary", "built", SHIPPED],
    ],
  },
];

await main(() => {
  const { values } = parseArguments({ command: { type: "string" } }, USAGE);
  requirePrograms(["clang-22", "ld.lld-22", "llvm-strip-22", "llvm-objcopy-22"], "clang-22 lld-22 llvm-22");
  const whyalive = values.command ? fromCaller(values.command) : buildCommand();
  const results = PROGRAMS.map((program) => tryFirstExit(program, whyalive));

  printTable(["Program", "First exit", "Predicted", "The file lost", "Error"], results.map(row));
  const wrong = results.filter((result) => Math.abs(result.error) > MOST_ERROR);
  if (wrong.length > 0) throw new Failure(`Off by over 10%: ${wrong.map((result) => result.title).join(", ")}`);
});

function tryFirstExit(program, whyalive) {
  const folder = join(root, "target/bench/edits");
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(root, "scripts/bench/programs/edits"), folder, { recursive: true });

  const before = build(program, folder);
  const answer = complete([whyalive, "cuts", "--json", ...program.question, RECORDING], { cwd: folder });
  const [exit] = JSON.parse(answer.stdout).exits;
  if (!exit?.ownLine) throw new Failure(`${program.title}: \`cuts\` offers no line to edit`);
  edit(join(folder, exit.ownLine.file), exit.ownLine.line);
  const lost = before - build(program, folder);
  const predicted = exit.frees.fileBytes;
  return { title: program.title, exit, predicted, lost, error: (predicted - lost) / lost };
}

/** Gives the size of what is shipped. */
function build(program, folder) {
  const env = { ...process.env, ...withPath(program.folders?.() ?? []), LLD_REPRODUCE: RECORDING };
  for (const command of program.commands) complete(command, { cwd: folder, env });
  return statSync(join(folder, SHIPPED)).size;
}

function edit(file, number) {
  const lines = readFileSync(file, "utf8").split("\n");
  const alternative = lines[number - 1].split(ALTERNATIVE)[1];
  if (!alternative) throw new Failure(`The first exit is ${file}:${number}, which has no alternative`);
  writeFileSync(file, lines.with(number - 1, alternative).join("\n"));
}

function row({ title, exit, predicted, lost, error }) {
  const bytes = (count) => `${count.toLocaleString("en-US")} bytes`;
  const place = `\`${exit.ownLine.text}\` → \`${exit.target.label}\``;
  return [title, place, bytes(predicted), bytes(lost), `${(100 * error).toFixed(1)}%`];
}
