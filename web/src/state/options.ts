// Changes to the options of the current case.
import type { Cut, Options, Rule } from "../engine/wire";
import { DEFAULT_OPTIONS } from "./case";
import { options } from "./current";
import { updateCase } from "./history";

export function setOptions(change: Partial<Options>): void {
  updateCase({ options: { ...options.value, ...change } });
}

type RuleDefault = Pick<Rule, "name" | "default">;

/** By the present options, which the analysis may not have caught up with. */
export function isRuleOn(rule: RuleDefault): boolean {
  if (options.value.without.includes(rule.name)) return false;
  return rule.default || options.value.with.includes(rule.name);
}

/** Switches a rule, recording only what differs from its default. */
export function switchRule(rule: RuleDefault, on: boolean): void {
  const switchedOn = without(options.value.with, rule.name);
  const switchedOff = without(options.value.without, rule.name);
  if (on && !rule.default) switchedOn.push(rule.name);
  if (!on && rule.default) switchedOff.push(rule.name);
  setOptions({ with: switchedOn, without: switchedOff });
}

export function addCuts(added: Cut[]): void {
  const { cuts } = options.value;
  const isNew = (cut: Cut) => !cuts.some(({ from, to }) => from === cut.from && to === cut.to);
  setOptions({ cuts: [...cuts, ...added.filter(isNew)] });
}

/** One option that is not at its default, and the change that takes it away and leaves the others. */
export interface OptionInForce {
  text: string;
  removal: Partial<Options>;
}

/** Every option in force but the cuts, whatever the input is and whether or not it could be analysed. */
export function optionsInForce(current: Options): OptionInForce[] {
  const list: OptionInForce[] = [];
  for (const glob of current.keep) list.push({ text: `keep ${glob}`, removal: { keep: without(current.keep, glob) } });
  if (current.llvm !== null) list.push({ text: `LLVM ${current.llvm}`, removal: { llvm: null } });
  if (current.pass !== DEFAULT_OPTIONS.pass) list.push({ text: current.pass, removal: { pass: DEFAULT_OPTIONS.pass } });
  for (const rule of current.with) list.push({ text: `${rule} on`, removal: { with: without(current.with, rule) } });
  for (const rule of current.without) {
    list.push({ text: `${rule} off`, removal: { without: without(current.without, rule) } });
  }
  if (current.stage !== null) list.push({ text: `stage ${current.stage}`, removal: { stage: null } });
  if (current.linker !== null) list.push({ text: `linked as by ${current.linker}`, removal: { linker: null } });
  for (const argument of current.linkerArgs) {
    list.push({ text: `linker ${argument}`, removal: { linkerArgs: without(current.linkerArgs, argument) } });
  }
  for (const glob of current.own) list.push({ text: `own code ${glob}`, removal: { own: without(current.own, glob) } });
  return list;
}

/** Every option in force, and the number of cuts. */
export function optionsInWords(current: Options): string[] {
  const words = optionsInForce(current).map(({ text }) => text);
  const cuts = current.cuts.length;
  if (cuts > 0) words.push(cuts === 1 ? "1 cut" : `${cuts} cuts`);
  return words;
}

export function removeCut(cut: Cut): void {
  setOptions({ cuts: without(options.value.cuts, cut) });
}

function without<T>(list: readonly T[], removed: T): T[] {
  return list.filter((other) => other !== removed);
}
