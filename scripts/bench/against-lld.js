// `whyalive why` against `ld.lld --why-live`, which has to link again to answer.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../lib/shell.js";
import { makeLinks } from "./link-inputs.js";
import { complete, race, requirePrograms } from "./measure.js";

const MUST = 2;

/** Each symbol is an ordinary function, many references away from a root. */
const CASES = [
  { link: "rust", name: "core::unicode::printable::is_printable" },
  { link: "llvm", name: "llvm::APInt::sqrt" },
];

export async function measure(folder, whyalive) {
  requirePrograms(["ld.lld-22", "clang++-22", "llvm-config-22", "time"], "lld-22 clang-22 llvm-22-dev time");
  makeLinks(folder);
  return CASES.map(({ link, name }) => {
    const recording = join(folder, `${link}.tar`);
    console.error(`Measuring why ${name} ${link}.tar`);
    const ask = (...args) => JSON.parse(complete([whyalive, ...args, "--json", recording]).stdout);
    // Both get the mangled name, which is the only one that lld knows.
    const symbol = withoutSigil(ask("why", name).name);
    const lld = ["env", "-C", join(folder, `${link}.link`), "ld.lld-22", "@response.txt", `--why-live=${symbol}`];
    checkAgreement(complete([...lld, "--no-demangle"]).stdout, ask("why", symbol));
    return {
      input: `\`why\` on \`${link}.tar\``,
      bytes: statSync(recording).size,
      peer: "`ld.lld-22 --why-live`",
      ...race(lld, [whyalive, "why", symbol, recording]),
      must: MUST,
    };
  });
}

/** The two may choose different chains. So each must have one, and lld's last step must be a reference for both. */
function checkAgreement(printed, why) {
  const symbol = withoutSigil(why.name);
  const isAliveForLld = printed.startsWith("live symbol: ") && printed.split("\n")[0].endsWith(`:(${symbol})`);
  if (!isAliveForLld || why.status !== "alive" || why.paths.length === 0) {
    throw new Failure(`lld and whyalive do not both have a chain to ${symbol}.`);
  }
  const holder = /^>>> referenced by: .*:\((.*?)\)/m.exec(printed)?.[1];
  if (!why.referrers.some(({ item }) => item.status === "alive" && withoutSigil(item.name) === holder)) {
    throw new Failure(`lld says that ${holder} keeps ${symbol} alive, and whyalive does not.`);
  }
}

function withoutSigil(name) {
  return name.replace(/^@"?|"$/g, "");
}
