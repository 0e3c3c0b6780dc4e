import type { Kind, Measure, Size } from "../engine/wire";

export const number = (value: number) => value.toLocaleString("en-US");

export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function bytes(count: number): string {
  if (count < 10_000) return counted(count, "byte");
  return count < 1e6 ? `${Math.round(count / 1e3)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}

export function measured(size: Size, measure: Measure): string {
  return measure === "bytes" ? bytes(size.bytes) : counted(size[measure], measure.slice(0, -1));
}

/** The parts of a size that are not zero: "3 functions, 40 instructions". */
export function sizeInWords(size: Size): string {
  const parts: string[] = [];
  const others = size.symbols - size.functions;
  if (size.functions > 0) parts.push(counted(size.functions, "function"));
  if (others > 0) parts.push(counted(others, size.functions > 0 ? "other symbol" : "symbol"));
  if (size.instructions > 0) parts.push(counted(size.instructions, "instruction"));
  if (size.bytes > 0) parts.push(`${bytes(size.bytes)} of data`);
  return parts.join(", ");
}

export const KIND_NAMES: Record<Kind, string> = {
  function: "function",
  variable: "variable",
  alias: "alias",
  ifunc: "ifunc",
  decl: "Decl",
  type: "type",
};

/** Shortens to `length` characters by dropping the middle, since both ends of a long name tell most. */
export function elide(text: string, length: number): string {
  if (text.length <= length) return text;
  const characters = [...text];
  if (characters.length <= length) return text;
  const tail = Math.floor(length * 0.6);
  return `${characters.slice(0, length - tail - 1).join("")}…${characters.slice(-tail).join("")}`;
}

/** Shortens a label by dropping its outer namespaces, which tell least. */
export function shorten(label: string, length: number): string {
  if (label.length <= length || !/^[^<]+.*::/.test(label)) return elide(label, length);
  const fitting = label.indexOf("::", label.length - length - 1);
  if (fitting >= 0) return `…${label.slice(fitting + 2)}`;
  return `${[...label.slice(label.lastIndexOf("::") + 2)].slice(0, length - 1).join("")}…`;
}

export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");
