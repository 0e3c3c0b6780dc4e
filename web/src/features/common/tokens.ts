// Colouring only, a line at a time, so that it also serves excerpts and diffs. The crate does the parsing.
import type { Language } from "../../engine/wire";

export interface Token {
  from: number;
  to: number;
  kind: string;
}

/** Longer lines are coloured up to here. */
const LONGEST_LINE = 5000;

const NAME = String.raw`(?:"[^"]*"|[-\w$.]+)`;
const NUMBER = String.raw`-?\b(?:0x[\dA-Za-z]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)\b`;

/** One pattern, with a named group for each kind of token. */
function grammar(kinds: Record<string, string>): RegExp {
  const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
  return new RegExp(groups.join("|"), "g");
}

const GRAMMARS: Record<Exclude<Language, "snapshot">, RegExp> = {
  llvm: grammar({
    comment: ";.*",
    global: `[@$]${NAME}`,
    local: `%${NAME}`,
    string: '[c!]?"[^"]*"?',
    metadata: String.raw`[!#][-\w$.\\]+`,
    key: String.raw`[-\w$.]+:`,
    type: String.raw`\b(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|label|metadata|token)\b`,
    number: String.raw`${NUMBER}|\b(?:null|undef|poison|true|false|zeroinitializer|none)\b`,
    keyword: String.raw`\b(?:define|declare|global|constant|alias|ifunc|type|comdat|attributes|target|module|source_filename)\b`,
    linkage: String.raw`\b(?:private|internal|external|extern_weak|appending|common|available_externally|(?:weak|linkonce)(?:_odr)?)\b`,
    word: String.raw`[A-Za-z_][\w.]*`,
  }),
  "value-tree": grammar({
    comment: String.raw`//.*|/\*.*?(?:\*/|$)`,
    key: String.raw`"(?:[^"\\]|\\.)*"(?=\s*:)`,
    global: String.raw`(?<="(?:name|decl)"\s*:\s*)"(?:[^"\\]|\\.)*"`,
    keyword: String.raw`(?<="tag"\s*:\s*)"\w*"`,
    string: String.raw`"(?:[^"\\]|\\.)*"?`,
    number: String.raw`${NUMBER}|\b(?:null|true|false)\b`,
  }),
  // Of machine code, only linker scripts are text.
  native: grammar({
    comment: String.raw`/\*.*?(?:\*/|$)`,
    string: '"[^"]*"?',
    keyword: String.raw`/DISCARD/|\b[A-Z][A-Z_]+\b`,
    number: String.raw`\b(?:0x[\dA-Fa-f]+|\d+[KM]?)\b`,
    type: String.raw`\.[A-Za-z_][\w.*]*`,
    word: String.raw`[A-Za-z_][\w.]*`,
  }),
};

export function tokenize(line: string, language: Language): Token[] {
  if (language === "snapshot") return [];
  const tokens: Token[] = [];
  for (const { 0: text, index, groups = {} } of line.slice(0, LONGEST_LINE).matchAll(GRAMMARS[language])) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    if (kind && kind !== "word") tokens.push({ from: index, to: index + text.length, kind });
  }
  return tokens;
}

/** Null where the name does not tell. A linker script often starts with a comment, as a value tree may. */
export function languageOfFile(name: string): Language | null {
  return /\.(?:ld|lds|x)$/.test(name) ? "native" : null;
}

/** Decided from the text itself, since text that does not parse is coloured too. */
export function guessLanguage(start: string): Language {
  return /^\s*(?:\{|\/[/*])/.test(start) ? "value-tree" : "llvm";
}
