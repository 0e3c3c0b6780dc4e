// A case as Markdown for a bug report. Whatever comes from the input goes inside code, so it stays text.

import type { Source } from "../../engine/source";
import type { Finding, Options, Summary, Why } from "../../engine/wire";
import { counted, number } from "../common/format";

/** Inputs up to this long are quoted in the report. */
const LONGEST_QUOTED = 4000;

export interface Case {
  summary: Summary;
  options: Options;
  sources: readonly Source[];
  why: Why | null;
  findings: Finding[];
  link: string | null;
}

export function toMarkdown({ summary, options, sources, why, findings, link }: Case): string {
  const { counts, language, llvm } = summary;
  const verdict = `${number(counts.alive)} alive, ${number(counts.removed)} removed, ${counted(counts.retained, "type")} retained`;
  const quoted = sources.flatMap(({ name, content }) =>
    typeof content === "string" && content.length <= LONGEST_QUOTED
      ? [inline(name), fenced(content, language === "llvm" ? "llvm" : "json")]
      : [],
  );
  const settings = flags(options);
  const paragraphs = [
    `**whyalive**${language === "llvm" ? `, as LLVM ${llvm}` : ""}${settings && `, with ${inline(settings)}`}: ${verdict}.`,
    why && `${inline(why.label)} is **${why.status}**.`,
    why && fenced(chain(why), "text"),
    findings.length > 0 &&
      fenced(findings.map(({ severity, code, message }) => `${severity}[${code}]: ${message}`).join("\n"), "text"),
    ...quoted,
    link && `[Open in the playground](<${link}>)`,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function chain({ reason, roots: [root], paths: [path = []] }: Why): string {
  const steps = path.flatMap(({ skipped, target, text }) => [
    ...(skipped > 0 ? [`  ... ${counted(skipped, "step")}`] : []),
    `  -> ${target.label}  (${text})`,
  ]);
  return [reason, ...(root && path.length > 0 ? ["", root.item?.label ?? root.name, ...steps] : [])].join("\n");
}

/** The options as the command line takes them. */
function flags({ keep, pass, with: on, without, cuts, stage }: Options): string {
  const word = (text: string) => (/^[\w@%.:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return [
    ...keep.map((glob) => `--keep ${word(glob)}`),
    ...(pass === "globaldce" ? [] : [`--pass ${pass}`]),
    ...on.map((rule) => `--with ${word(rule)}`),
    ...without.map((rule) => `--without ${word(rule)}`),
    ...cuts.map(({ from, to }) => `--cut ${word(from)} ${word(to)}`),
    ...(stage === null ? [] : [`--stage ${stage}`]),
  ].join(" ");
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
