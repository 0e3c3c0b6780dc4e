import type { Kind, Measure, Size } from "../engine/wire";

export const number = (value: number) => value.toLocaleString("en-US");

export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const THREE_DIGITS = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };

/** As the crate's sentences give them: "999 bytes", "21.0 kB", "505 kB". */
export function bytes(count: number): string {
  if (count < 1000) return counted(count, "byte");
  if (count < 999_500) return `${(count / 1e3).toLocaleString("en-US", THREE_DIGITS)} kB`;
  return `${(count / 1e6).toLocaleString("en-US", THREE_DIGITS)} MB`;
}

export function amountOf(size: Size, measure: Measure): number {
  if (measure === "file") return size.fileBytes ?? 0;
  if (measure === "ram") return size.ramBytes ?? 0;
  return size[measure];
}

export function measured(size: Size, measure: Measure): string {
  const amount = amountOf(size, measure);
  if (measure === "instructions") return counted(amount, "instruction");
  if (measure === "symbols") return counted(amount, "symbol");
  return measure === "ram" ? `${bytes(amount)} of RAM` : bytes(amount);
}

/** The parts of a size that are not zero: "3 functions, 40 instructions". */
export function sizeInWords(size: Size): string {
  const parts: string[] = [];
  const others = size.symbols - size.functions;
  if (size.fileBytes) parts.push(`${bytes(size.fileBytes)} in the file`);
  if (size.ramBytes) parts.push(measured(size, "ram"));
  if (size.functions > 0) parts.push(counted(size.functions, "function"));
  if (others > 0) parts.push(counted(others, size.functions > 0 ? "other symbol" : "symbol"));
  if (size.instructions > 0) parts.push(counted(size.instructions, "instruction"));
  // The data of machine code is a part of its bytes in the file and in RAM.
  if (size.bytes > 0 && !size.fileBytes && !size.ramBytes) parts.push(`${bytes(size.bytes)} of data`);
  return parts.join(", ");
}

/** A path, or `archive(member)`, without its folders. */
export function withoutFolders(name: string): string {
  const member = name.endsWith(")") ? name.lastIndexOf("(") : -1;
  const path = member < 0 ? name : name.slice(0, member);
  return name.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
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
