// The symbols and types that are left of a module, from LLVM's text or whyalive's report, in one spelling.

const NAME = String.raw`(?:"[^"]*"|[-\w$.]+)`;
const VARIABLE_OR_TYPE = new RegExp(`^([@%]${NAME}) = `);
const FUNCTION = new RegExp(String.raw`^de(?:fine|clare) (?:[^"@]|"[^"]*")*(@${NAME})\(`);

/** The names that a module defines or declares, when `opt -S` has printed it. */
export function namesInModule(printed) {
  const names = [];
  for (const line of printed.split("\n")) {
    const variableOrType = VARIABLE_OR_TYPE.exec(line)?.[1];
    const func = FUNCTION.exec(line)?.[1];
    if (variableOrType) names.push(variableOrType);
    if (func && !isIntrinsic(func)) names.push(func);
  }
  return names.map(withoutNumber);
}

/** The names that the JSON of `whyalive report` says are left. */
export function namesInReport({ symbols, types }) {
  const alive = symbols.filter(({ status }) => status === "alive");
  const comparable = alive.filter(({ kind, name }) => kind !== "function" || !isIntrinsic(name));
  const retained = types.filter(({ status }) => status === "retained");
  return [...comparable, ...retained].map(({ name }) => withoutNumber(name));
}

/** The names of `names` that `others` lacks, or has less often. */
export function missingFrom(others, names) {
  const unmatched = new Map();
  for (const name of others) unmatched.set(name, (unmatched.get(name) ?? 0) + 1);
  const missing = [];
  for (const name of names) {
    const count = unmatched.get(name) ?? 0;
    if (count === 0) missing.push(name);
    else unmatched.set(name, count - 1);
  }
  return missing;
}

/** How two lists of names differ, as a phrase, or null if they do not. */
export function describeDifference(byLlvm, byWhyalive) {
  const firstFew = (names) => names.slice(0, 5).join(" ");
  const onlyLlvm = missingFrom(byWhyalive, byLlvm);
  const onlyWhyalive = missingFrom(byLlvm, byWhyalive);
  const phrases = [];
  if (onlyLlvm.length > 0) phrases.push(`only LLVM keeps ${firstFew(onlyLlvm)}`);
  if (onlyWhyalive.length > 0) phrases.push(`only whyalive keeps ${firstFew(onlyWhyalive)}`);
  return phrases.length > 0 ? phrases.join("; ") : null;
}

/** LLVM renames intrinsics as it reads them. */
function isIntrinsic(name) {
  return /^@"?llvm\./.test(name);
}

/** LLVM renumbers what has no name, so such items can only be counted. */
function withoutNumber(name) {
  return name.replace(/^([@%])\d+$/, "$1(unnamed)");
}
