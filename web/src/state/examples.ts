import debugOnlyType from "../../examples/debug-only-type.ll?raw";
import firmwareUrl from "../../examples/firmware.tar?url";
import list from "../../examples/list.ll?raw";
import nestedDecl from "../../examples/nested-decl.json?raw";
import sensorUrl from "../../examples/sensor.ll?url";
import shapesUrl from "../../examples/shapes.ll?url";
import tour from "../../examples/tour.ll?raw";
import walk from "../../examples/walk.ll?raw";
import type { Source } from "../engine/source";

/** A file, or where to fetch it. */
export type ExampleFile = Source | { name: string; url: string };

export interface Example {
  id: string;
  title: string;
  origin: string;
  /** What to look at. */
  hint: string;
  files: ExampleFile[];
  selection?: string;
  keep?: string[];
  /** For a compiler bug: the rule that fixed it, and what to look at while that is off. */
  fix?: { rule: string; hint: string };
}

export const FIRST_EXAMPLE: Example = {
  id: "tour",
  title: "A first look",
  origin: "A vtable, a dead cycle and three types",
  hint: "Click any node to see why it is alive or removed. Then cut a reference, or paste your own IR.",
  files: [{ name: "tour.ll", content: tour }],
  selection: "@describe",
};

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    id: "clang",
    title: "One vtable slot holds a regex engine",
    origin: "Output of clang 22",
    hint: "Nothing calls Square::matches, yet it is alive. Cut its vtable slot and see how much goes with it.",
    files: [{ name: "shapes.ll", url: shapesUrl }],
    keep: ["main"],
    selection: "@_ZNK6Square7matchesEPKc",
  },
  {
    id: "rustc",
    title: "A trait object drags in core::fmt",
    origin: "Output of rustc 1.95",
    hint: "Nothing is ever printed. Select a core::fmt function to find the vtable that keeps it.",
    files: [{ name: "sensor.ll", url: sensorUrl }],
    keep: ["measure"],
  },
  {
    id: "nested-decl",
    title: "A Decl freed while still in use",
    origin: "A bug in Zig's collector",
    hint: "Marking outer looks inside its array and slice, and finds inner before its turn comes.",
    files: [{ name: "nested-decl.json", content: nestedDecl }],
    selection: "inner",
    fix: { rule: "nested-values", hint: "Step through the collection: inner is freed before outer is lowered." },
  },
  {
    id: "debug-only-type",
    title: "A type that only debug info uses",
    origin: "A bug in LLVM's type finder",
    hint: "@palette is removed, but its type is still written in a DIArgList, so the definition has to stay.",
    files: [{ name: "debug-only-type.ll", content: debugOnlyType }],
    selection: "%struct.Colour",
    fix: {
      rule: "diarglist",
      hint: "The finder skips the DIArgList, so the printed module uses a type that it lacks.",
    },
  },
  {
    id: "lazy-types",
    title: "A type hidden in an unread body",
    origin: "A bug in LLVM's linker",
    hint: "The linker asks the reader for every type of walk.ll, so the two %Node become one.",
    files: [
      { name: "list.ll", content: list },
      { name: "walk.ll", content: walk },
    ],
    fix: { rule: "reader-types", hint: "The linker sees no type in the unread body of @walk, so %Node stays double." },
  },
  {
    id: "firmware",
    title: "One error message keeps printf in flash",
    origin: "A Cortex-M firmware, as lld linked it",
    hint: "main never prints, but the linker script keeps an interrupt handler that does. Cut its call to print.",
    files: [{ name: "firmware.tar", url: firmwareUrl }],
    selection: "@print",
  },
];

/** What "New" starts with: the least that has a root. */
export const NEW_FILES: Record<"llvm" | "value-tree", Source> = {
  llvm: { name: "new.ll", content: "define i32 @main() {\n  ret i32 0\n}\n" },
  "value-tree": {
    name: "new.json",
    content: '{\n  "decls": [\n    { "name": "main", "root": true, "body": [] }\n  ]\n}\n',
  },
};
