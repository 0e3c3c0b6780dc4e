// Linking a real C++ program's bitcode, against `llvm-link`.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeDifference, namesInModule, namesInReport } from "../lib/kept-names.js";
import { Failure } from "../lib/shell.js";
import { complete, race, requirePrograms } from "./measure.js";
import { makeProtoc } from "./protoc.js";

const MUST = 5;
const LEAST_MODULES = 100;
const LEAST_TYPES = 10_000;

/** @type {(folder: string, whyalive: string) => Promise<import("./main.js").Row[]>} */
export async function measure(folder, whyalive) {
  requirePrograms(["clang++-22", "llvm-link-22", "opt-22", "time"], "clang-22 llvm-22 time");
  const modules = await makeProtoc(join(folder, "protoc"));
  const link = ["llvm-link-22", "--disable-verify", ...modules, "-o"];
  const keptByLlvm = keptAfter(link, join(folder, "protoc.bc"));
  const bytes = modules.reduce((sum, module) => sum + statSync(module).size, 0);

  return ["--with", "--without"].map((flag) => {
    const input = `\`protoc\`, ${modules.length} modules, \`${flag} reader-types\``;
    console.error(`Measuring ${input}`);
    const report = [whyalive, "report", "--linker", "llvm-link", flag, "reader-types", ...modules];
    const answer = JSON.parse(complete([...report, "--json"]).stdout);
    if (modules.length < LEAST_MODULES || answer.types.length < LEAST_TYPES) {
      throw new Failure(`protoc is too small: ${modules.length} modules with ${answer.types.length} types.`);
    }
    checkAgreement(keptByLlvm, namesInReport(answer));
    const remaining = answer.types.filter(({ status }) => status === "retained");
    console.error(`${remaining.length} of its ${answer.types.length} struct types remain.`);
    return { input, bytes, peer: "`llvm-link`", must: MUST, ...race([...link, "/dev/null"], report) };
  });
}

/** @type {(link: string[], linked: string) => string[]} */
function keptAfter(link, linked) {
  complete([...link, linked]);
  const printed = complete(["opt-22", "-passes=globaldce", "-disable-verify", "-S", linked]).stdout;
  rmSync(linked);
  return namesInModule(printed);
}

/** @type {(keptByLlvm: string[], keptByWhyalive: string[]) => void} */
function checkAgreement(keptByLlvm, keptByWhyalive) {
  const difference = describeDifference(keptByLlvm.map(withoutSuffix), keptByWhyalive.map(withoutSuffix));
  if (difference) throw new Failure(`On protoc, ${difference}.`);
}

/**
 * Linking numbers the names that clash, and the numbers need not agree.
 * @param {string} name
 */
function withoutSuffix(name) {
  return name.replace(/(\.\d+)+("?)$/, "$2");
}
