// `whyalive report` against `opt -passes=globaldce`, as whole processes.
import { statSync } from "node:fs";
import { join } from "node:path";
import { describeDifference, namesInModule, namesInReport } from "../lib/kept-names.js";
import { Failure } from "../lib/shell.js";
import { makeInputs } from "./inputs.js";
import { complete, race } from "./measure.js";

const CASES = [
  { file: "cpp-g.ll" },
  { file: "rust.ll", must: 16 },
  { file: "cpp-x10.ll", must: 16 },
  { file: "cpp-x50.ll", must: 16 },
  { file: "rust.bc" },
  { file: "cpp-x10.bc" },
  { file: "cpp-x50.bc", must: 12 },
  { file: "cpp-x50.bc", keep: "main.c1" },
];

/** @type {(folder: string, whyalive: string) => import("./main.js").Row[]} */
export function measure(folder, whyalive) {
  makeInputs(folder);
  return CASES.map(({ file, keep, must }) => {
    const input = keep ? `\`${file} --keep ${keep}\`` : `\`${file}\``;
    console.error(`Measuring ${input}`);
    const path = join(folder, file);
    const opt = optCommand(path, keep);
    const report = [whyalive, "report", path, ...(keep ? ["--keep", keep] : [])];
    const kept = namesInReport(JSON.parse(complete([...report, "--json"]).stdout));
    checkAgainstOpt(opt, kept);
    return { input, bytes: statSync(path).size, peer: "`opt`", must, ...race([...opt, "-disable-output"], report) };
  });
}

/** @type {(path: string, keep?: string) => string[]} */
export function optCommand(path, keep) {
  const passes = keep
    ? ["-passes=internalize,globaldce", `-internalize-public-api-list=${keep}`]
    : ["-passes=globaldce"];
  return ["opt-22", ...passes, "-disable-verify", path];
}

/** @type {(opt: string[], keptByWhyalive: string[]) => void} */
export function checkAgainstOpt(opt, keptByWhyalive) {
  const keptByOpt = namesInModule(complete([...opt, "-S"]).stdout);
  const difference = describeDifference(keptByOpt, keptByWhyalive);
  if (difference) throw new Failure(`On ${opt.at(-1)}, ${difference}.`);
}
