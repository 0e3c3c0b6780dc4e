// Valid inputs of awkward shapes, each aimed at an algorithm that could be quadratic or could recurse.
// A shape takes its number of parts and yields its lines. The parts are named `part0`, `part1` and so on,
// and something called `last` is alive at the far end.

export const SHAPES = {
  "chain.ll": (parts) => callGraph(parts, (index) => [index + 1]),
  "chain-sharing-a-callee.ll": (parts) => callGraph(parts, (index) => [index + 1, parts]),
  "exponential-paths.ll": (parts) => callGraph(parts, (index) => [index + 1, index + 2]),
  "chains-of-every-length.ll": chainsOfEveryLength,
  "one-comdat.ll": oneComdat,
  "one-line-table.ll": oneLineTable,
  "virtual-calls.ll": virtualCalls,
  "metadata-chain.ll": metadataChain,
  "type-chain.ll": typeChain,
  "chain.json": declChain,
};

/** The name of a part, or `last` past the end. */
function nameOf(index, parts) {
  return index < parts ? `part${index}` : "last";
}

function* range(count) {
  for (let index = 0; index < count; index++) yield index;
}

/** `main` is the only function that other modules can see. */
function define(name, instructions, comdat = "") {
  const linkage = name === "main" ? "external" : "internal";
  return [`define ${linkage} void @${name}() ${comdat}{`, ...instructions, "  ret void", "}"].join("\n");
}

function call(name) {
  return `  call void @${name}()`;
}

function* callGraph(parts, calleesOf) {
  yield define("main", [call("part0")]);
  for (const index of range(parts)) {
    const callees = calleesOf(index).map((callee) => nameOf(callee, parts));
    yield define(`part${index}`, callees.map(call));
  }
  yield define("last", []);
}

/** Routes of 1, 2, 3… calls lead from `main` to `last`, so a search by length needs a round for each. */
function* chainsOfEveryLength(parts) {
  const starts = [];
  for (let start = 0, length = 1; start + length <= parts; start += length++) {
    const end = start + length;
    starts.push(`part${start}`);
    for (let index = start; index < end; index++) yield define(`part${index}`, [call(nameOf(index + 1, end))]);
  }
  yield define("main", starts.map(call));
  yield define("last", []);
}

/** Every member of a comdat keeps every other. */
function* oneComdat(parts) {
  yield "$all = comdat any";
  yield define("main", [call("part0")]);
  for (const index of range(parts + 1)) yield define(nameOf(index, parts), [], "comdat($all) ");
}

/** All references are on one line, whose columns must not be counted again for each. */
function* oneLineTable(parts) {
  const names = Array.from(range(parts + 1), (index) => nameOf(index, parts));
  const entries = names.map((name) => `ptr @${name}`);
  yield `@main = constant [${entries.length} x ptr] [${entries.join(", ")}]`;
  for (const name of names) yield define(name, []);
}

/** Every class overrides one method, and every constructor calls it: each call can reach each override. */
function* virtualCalls(parts) {
  const classes = Math.floor(parts / 10);
  for (const index of range(classes)) {
    yield `@vtable${index} = internal constant [1 x ptr] [ptr @override${index}], !type !1, !vcall_visibility !2`;
    yield define(`override${index}`, [call("last")]);
    yield define(`part${index}`, [
      "  %object = alloca ptr",
      `  store ptr @vtable${index}, ptr %object`,
      "  %vtable = load ptr, ptr %object",
      '  %method = call { ptr, i1 } @llvm.type.checked.load(ptr %vtable, i32 0, metadata !"Shape")',
    ]);
  }
  const constructions = Array.from(range(classes), (index) => call(`part${index}`));
  yield define("main", constructions);
  yield define("last", []);
  yield "declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata)";
  yield "!llvm.module.flags = !{!0}";
  yield '!0 = !{i32 1, !"Virtual Function Elim", i32 1}';
  yield '!1 = !{i64 0, !"Shape"}';
  yield "!2 = !{i64 2}";
}

function* metadataChain(parts) {
  yield "%last = type { i32 }";
  yield "@main = global i8 0";
  yield "!chain = !{!0}";
  for (const index of range(parts)) yield `!${index} = distinct !{!${index + 1}}`;
  yield `!${parts} = !{%last undef}`;
}

function* typeChain(parts) {
  for (const index of range(parts)) yield `%part${index} = type { i32, %${nameOf(index + 1, parts)}* }`;
  yield "%last = type { i32 }";
  yield "@main = external global %part0\n@user = global %part0* @main";
}

/** A Decl is created after those that it refers to, so the chain is listed from its end. */
function* declChain(parts) {
  const pointerTo = (index) => ({ tag: "decl_ref", decl: nameOf(index, parts) });
  const decls = [
    { name: "main", root: true, body: [pointerTo(0)] },
    { name: "last", anonymous: true, val: 1 },
  ];
  for (let index = parts - 1; index >= 0; index--) {
    decls.push({ name: `part${index}`, anonymous: true, val: pointerTo(index + 1) });
  }
  yield JSON.stringify({ decls });
}
