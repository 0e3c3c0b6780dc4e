// A case as Markdown for a bug report. Whatever comes from the input goes inside code, so it stays text.

import type { Source } from "../../engine/source";
import type { Failure, Finding, Options, Summary, Why } from "../../engine/wire";
import { optionsInForce } from "../../state/options";
import { counted, number } from "../../ui/format";
import { guessLanguage } from "../common/tokens";

/** Inputs up to this long are quoted in the report. */
const LONGEST_QUOTED = 4000;

export interface Verdict {
  summary: Summary;
  why: Why | null;
  findings: Finding[];
}

export interface BugReport {
  sources: readonly Source[];
  options: Options;
  outcome: Verdict | Failure;
  permalink: string | null;
}

export function toMarkdown({ sources, options, outcome, permalink }: BugReport): string {
  const paragraphs = "summary" in outcome ? describeVerdict(outcome, options) : describeFailure(outcome, options);
  for (const { name, content } of sources) {
    if (typeof content !== "string" || content.length > LONGEST_QUOTED) continue;
    paragraphs.push(inline(name), fenced(content, guessLanguage(content) === "llvm" ? "llvm" : "json"));
  }
  if (permalink) paragraphs.push(`[Open in the playground](<${permalink}>)`);
  return `${paragraphs.join("\n\n")}\n`;
}

function describeVerdict({ summary, why, findings }: Verdict, options: Options): string[] {
  const { counts, capabilities, llvm } = summary;
  const version = capabilities.passes ? `, as LLVM ${llvm}` : "";
  const types = capabilities.measures.includes("file") ? "" : `, ${counted(counts.retained, "type")} retained`;
  const totals = `${number(counts.alive)} alive, ${number(counts.removed)} removed${types}`;
  const paragraphs = [`**whyalive**${version}${describeOptions({ ...options, llvm: null })}: ${totals}.`];
  if (summary.caveats.length > 0) paragraphs.push("**This answer may be wrong.**", describeFindings(summary.caveats));
  if (why) paragraphs.push(`${inline(why.label)} is **${why.status}**.`, fenced(describeChain(why), "text"));
  const others = findings.filter(({ message }) => !summary.caveats.some((caveat) => caveat.message === message));
  if (others.length > 0) paragraphs.push(describeFindings(others));
  return paragraphs;
}

function describeFindings(findings: Finding[]): string {
  const lines = findings.map(({ severity, code, message }) => `${severity}[${code}]: ${message}`);
  return fenced(lines.join("\n"), "text");
}

function describeFailure({ place, message }: Failure, options: Options): string[] {
  let position = "";
  if (place) position = place.text ? `${place.file}:${place.text.line}:${place.text.column}: ` : `${place.file}: `;
  return [`**whyalive**${describeOptions(options)}: no result.`, fenced(position + message, "text")];
}

function describeOptions(options: Options): string {
  const words = optionsInForce(options).map(({ text }) => text);
  for (const { from, to } of options.cuts) words.push(`cut ${from} → ${to}`);
  return words.length === 0 ? "" : `, with ${words.map(inline).join(", ")}`;
}

function describeChain({ reason, roots: [root], paths: [path = []] }: Why): string {
  if (!root || path.length === 0) return reason;
  const lines = [reason, "", root.item?.label ?? root.name];
  for (const { skipped, target, text, ownLine } of path) {
    if (skipped > 0) lines.push(`  ... ${counted(skipped, "step")}`);
    lines.push(`  -> ${target.label}  (${text})${ownLine ? ` at ${ownLine.text}` : ""}`);
  }
  return lines.join("\n");
}

/** More backticks than any run of them in the text. */
function delimiter(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

function inline(text: string): string {
  const ticks = delimiter(text, 1);
  const padding = text.includes("`") ? " " : "";
  return ticks + padding + text.replace(/[\r\n]+/g, " ") + padding + ticks;
}

function fenced(text: string, language: string): string {
  const fence = delimiter(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}
