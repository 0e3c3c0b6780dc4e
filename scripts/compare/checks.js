// The comparisons. Each takes the tools and a file, and gives how whyalive differs from LLVM, or null.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describeDifference, missingFrom, namesInModule } from "../lib/kept-names.js";
import { NoVerdict } from "./tools.js";

const isText = (file) => file.endsWith(".ll");

export const CHECKS = {
  text: { title: "The text as written", appliesTo: isText, compare: compareVerdicts },
  printed: { title: "The text as `opt -S` prints it", appliesTo: isText, compare: comparePrinted },
  bitcode: { title: "Bitcode", appliesTo: () => true, compare: compareBitcode },
  keep: { title: "`--keep`, against `internalize,globaldce`", appliesTo: isText, compare: compareWithOneRoot },
  globalopt: {
    title: "`--pass globalopt` removes nothing that the pass keeps",
    appliesTo: isText,
    compare: compareGlobalOpt,
  },
  prune: { title: "`prune` assembles and holds what `opt` kept", appliesTo: isText, compare: comparePruned },
  link: { title: "Linking two modules", appliesTo: (file) => secondModuleOf(file) !== null, compare: compareLinked },
};

/** `X.b.ll` for `X.a.ll`, or `Inputs/X.ll` for `X.ll`, as in LLVM's tests. */
export function secondModuleOf(file) {
  if (!isText(file)) return null;
  const second = file.endsWith(".a.ll")
    ? file.replace(/a\.ll$/, "b.ll")
    : join(dirname(file), "Inputs", basename(file));
  return existsSync(second) ? second : null;
}

async function keptByLlvm(tools, file, flags = ["-passes=globaldce"]) {
  // The verifier judges the input only: a pass may leave a module that it would refuse.
  const before = namesInModule(await tools.opt(file));
  if (before.length === 0) throw new NoVerdict();
  return namesInModule(await tools.opt(file, "-disable-verify", ...flags));
}

async function compareVerdicts(tools, file) {
  return describeDifference(await keptByLlvm(tools, file), await tools.keptByWhyalive(file));
}

/** The path of the file as a compiler would have written it. */
async function reprint(tools, file) {
  return tools.save(await tools.opt(file));
}

async function comparePrinted(tools, file) {
  return compareVerdicts(tools, await reprint(tools, file));
}

async function compareBitcode(tools, file) {
  return compareVerdicts(tools, isText(file) ? await tools.assemble(file) : file);
}

async function compareWithOneRoot(tools, file) {
  const root = pickRoot(await tools.opt(file));
  const printed = await reprint(tools, file);
  const flags = ["-passes=internalize,globaldce", `-internalize-public-api-list=${root}`];
  const byLlvm = await keptByLlvm(tools, printed, flags);
  return describeDifference(byLlvm, await tools.keptByWhyalive("--keep", root, printed));
}

/** `main`, or else the first function that other modules can call. */
function pickRoot(printed) {
  const definitions = printed.split("\n").filter((line) => line.startsWith("define "));
  const visible = definitions.filter((line) => !/^define (private|internal|linkonce|available_externally)/.test(line));
  const names = namesInModule(visible.join("\n")).filter((name) => /^@\w+$/.test(name));
  if (names.length === 0) throw new NoVerdict();
  return names.includes("@main") ? "main" : names[0].slice(1);
}

/** The real pass also rewrites code, and so may remove more than whyalive does. */
async function compareGlobalOpt(tools, file) {
  const printed = await reprint(tools, file);
  const before = symbolsAmong(namesInModule(await tools.opt(file)));
  const after = await keptByLlvm(tools, printed, ["-passes=globalopt"]);
  const removedByLlvm = missingFrom(after, before);
  const removedByWhyalive = missingFrom(await tools.keptByWhyalive("--pass", "globalopt", printed), before);
  // The pass splits a variable `@g` into `@g.0` and `@g.1`, and these may take the names of what it removed.
  const mayBePiece = (name) => /\.\d+$/.test(name) && before.includes(name.replace(/\.\d+$/, ""));
  const wronglyRemoved = missingFrom(removedByLlvm, removedByWhyalive).filter((name) => !mayBePiece(name));
  return describeDifference(wronglyRemoved, []);
}

async function comparePruned(tools, file) {
  const printed = await reprint(tools, file);
  const byLlvm = await keptByLlvm(tools, printed);
  const pruned = await tools.save(await tools.whyalive("prune", printed));
  const reread = await tools.opt(pruned).catch(() => null);
  if (reread === null) return "LLVM refuses the pruned module";
  return describeDifference(symbolsAmong(byLlvm), symbolsAmong(namesInModule(reread)));
}

async function compareLinked(tools, file) {
  const modules = [await tools.assemble(file), await tools.assemble(secondModuleOf(file))];
  const byLlvm = await keptByLlvm(tools, await tools.link(modules));
  const byWhyalive = await tools.keptByWhyalive(...modules);
  return describeDifference(byLlvm.map(withoutRenaming), byWhyalive.map(withoutRenaming));
}

/** Linking numbers the names that clash, and either of two merged types may give its name. */
function withoutRenaming(name) {
  return name.startsWith("%") ? "%(a type)" : name.replace(/(\.\d+)+$/, "");
}

function symbolsAmong(names) {
  return names.filter((name) => name.startsWith("@"));
}
