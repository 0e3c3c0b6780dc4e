// `npm run compare -- PATH...`: compares whyalive with LLVM's own programs on every `.ll` and `.bc` file found.
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { buildCommand, printTable, requirePrograms } from "../bench/measure.js";
import { fromCaller, parseArguments } from "../lib/arguments.js";
import { Failure, main } from "../lib/shell.js";
import { CHECKS, secondModuleOf } from "./checks.js";
import { NoAnswer, NoVerdict, Tools } from "./tools.js";

const TYPED_POINTERS_VERSION = 14;
const LATEST_VERSION = 22;

const USAGE = `npm run compare -- [OPTIONS] PATH...
  --check NAME    only this check; repeatable: ${Object.keys(CHECKS).join(", ")}
  --llvm N        judge every file by opt-N [default: ${TYPED_POINTERS_VERSION} for typed pointers, else ${LATEST_VERSION}]
  --command PATH  the whyalive to compare [default: a new release build]`;

const OPTIONS = {
  check: { type: "string", multiple: true, default: Object.keys(CHECKS) },
  llvm: { type: "string" },
  command: { type: "string" },
};

await main(async () => {
  const { values, positionals } = parseArguments(OPTIONS, USAGE);
  const unknown = values.check.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Failure(`"${unknown}" is no check.\n\n${USAGE}`);
  const files = positionals.map(fromCaller).flatMap(modulesAt);
  if (files.length === 0) throw new Failure(`Name a file or a folder of IR.\n\n${USAGE}`);

  const versions = values.llvm ? [values.llvm] : [TYPED_POINTERS_VERSION, LATEST_VERSION];
  for (const version of versions) {
    requirePrograms([`opt-${version}`, `llvm-as-${version}`, `llvm-link-${version}`], `llvm-${version}`);
  }
  const whyalive = values.command ? fromCaller(values.command) : buildCommand();

  const tallies = values.check.map((name) => ({ name, agree: 0, differ: 0, unjudged: 0 }));
  const work = async () => {
    while (files.length > 0) await compareFile(files.shift(), values.llvm, whyalive, tallies);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  console.log();
  printTable(["Check", "Files that agree", "Not judged by LLVM"], tallies.map(toRow));
  if (tallies.some(({ differ }) => differ > 0)) throw new Failure("whyalive differs from LLVM on the files above.");
  if (tallies.every(({ agree }) => agree === 0)) throw new Failure("LLVM judged none of the files.");
});

function modulesAt(path) {
  if (!existsSync(path)) throw new Failure(`There is no ${path}.`);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => /\.(ll|bc)$/.test(name));
  return names.sort().map((name) => join(path, name));
}

async function compareFile(file, version, whyalive, tallies) {
  const folder = mkdtempSync(join(tmpdir(), "whyalive-compare-"));
  const old = new Tools(version ?? TYPED_POINTERS_VERSION, whyalive, folder);
  const latest = version ? old : new Tools(LATEST_VERSION, whyalive, folder);
  try {
    for (const tally of tallies) {
      if (!CHECKS[tally.name].appliesTo(file)) continue;
      const inputs = tally.name === "link" ? [file, secondModuleOf(file)] : [file];
      const typed = await Promise.all(inputs.map((input) => hasTypedPointers(old, input)));
      const outcome = await runCheck(tally.name, typed.includes(true) ? old : latest, file);
      tally[outcome]++;
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Whether the old LLVM reads the file, and prints a `*` that is in no string or comment. */
async function hasTypedPointers(oldTools, file) {
  const printed = await oldTools.opt(file).catch(() => "");
  const withoutStrings = printed.replaceAll(/"[^"]*"/g, "");
  return /^[^;\n]*\*/m.test(withoutStrings);
}

/** Prints a difference, and gives the name of the count that the file adds to. */
async function runCheck(name, tools, file) {
  let difference;
  try {
    difference = await CHECKS[name].compare(tools, file);
  } catch (error) {
    if (error instanceof NoVerdict) return "unjudged";
    if (!(error instanceof NoAnswer)) throw error;
    difference = error.message;
  }
  if (difference === null) return "agree";
  console.log(`${file} (${name}, LLVM ${tools.version}): ${difference}`);
  return "differ";
}

function toRow({ name, agree, differ, unjudged }) {
  const number = (count) => count.toLocaleString("en");
  return [CHECKS[name].title, `${number(agree)} of ${number(agree + differ)}`, number(unjudged)];
}
