// `npm run bench:growth`: how time and memory grow when inputs of awkward shapes grow tenfold.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromCaller, parseArguments } from "../lib/arguments.js";
import { Failure, main, root } from "../lib/shell.js";
import { buildCommand, machine, mebibytes, median, printTable, requirePrograms, seconds } from "./measure.js";
import { SHAPES } from "./shapes.js";

const MEMORY_CAP = 4 * 2 ** 30;
const CPU_SECONDS_CAP = 60;
const GROWTH = 10;
const MOST_TIME_GROWTH = 20;
const MOST_MEMORY_GROWTH = 12;

const EXPORTS = ["main", ...Array.from({ length: 1999 }, (_, index) => `part${index}`)];

/** In the shapes of metadata and types, `last` is a type, which no cut can free. */
const hasSymbolLast = (shape) => !["metadata-chain.ll", "type-chain.ll"].includes(shape);

const QUESTIONS = [
  { title: "`report`", args: ["report"] },
  { title: "`top`", args: ["top"] },
  { title: "`why last`", args: ["why", "last"] },
  { title: "`cuts`", args: ["cuts"] },
  { title: "`cuts last`", args: ["cuts", "last"], appliesTo: hasSymbolLast },
  { title: "2,000 `--keep`", args: ["report", ...EXPORTS.flatMap((name) => ["--keep", name])] },
];

const USAGE = `npm run bench:growth -- [OPTIONS] [SHAPE]...
  SHAPE           ${Object.keys(SHAPES).join(", ")} [default: all]
  --parts N       the size of the larger input [default: 200000]
  --rounds N      how many runs a median is taken of [default: 5]
  --command PATH  the whyalive to measure [default: a new release build]`;

const OPTIONS = {
  parts: { type: "string", default: "200000" },
  rounds: { type: "string", default: "5" },
  command: { type: "string" },
};

await main(() => {
  const { values, positionals } = parseArguments(OPTIONS, USAGE);
  const shapes = positionals.length > 0 ? positionals : Object.keys(SHAPES);
  const unknown = shapes.find((shape) => !Object.hasOwn(SHAPES, shape));
  if (unknown) throw new Failure(`"${unknown}" is no shape.\n\n${USAGE}`);
  const parts = Number(values.parts);
  const rounds = Number(values.rounds);
  if (!(parts >= 100 && rounds >= 1)) throw new Failure(`This needs at least 100 parts and 1 round.\n\n${USAGE}`);
  requirePrograms(["time", "prlimit"], "time util-linux");
  const capped = ["prlimit", `--as=${MEMORY_CAP}`, `--cpu=${CPU_SECONDS_CAP}`, "--core=0"];
  const whyalive = [...capped, values.command ? fromCaller(values.command) : buildCommand()];

  const rows = [];
  const faults = [];
  for (const shape of shapes) {
    console.error(`Measuring ${shape}`);
    const small = writeShape(shape, Math.round(parts / GROWTH));
    const large = writeShape(shape, Math.round(parts));
    const row = [`\`${shape}\``];
    for (const { title, args, appliesTo = () => true } of QUESTIONS) {
      const { cell, fault } = appliesTo(shape) ? measureGrowth([...whyalive, ...args], small, large, rounds) : {};
      row.push(cell ?? "");
      if (fault) faults.push(`${title} on ${shape} ${fault}`);
    }
    rows.push(row);
  }
  console.log(`\nThe larger input, and its ratio to the smaller. Medians of ${rounds} runs on ${machine()}.\n`);
  printTable(["Shape", ...QUESTIONS.map(({ title }) => title)], rows);
  if (faults.length > 0) throw new Failure(`${GROWTH} times the input costs too much:\n${faults.join("\n")}`);
});

function writeShape(shape, parts) {
  const folder = join(root, "target/bench", `shapes-${parts}`);
  const path = join(folder, shape);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, `${[...SHAPES[shape](parts)].join("\n")}\n`);
  return path;
}

/** A cell of the table, and what is wrong if the cost grows too quickly. */
function measureGrowth(command, smallFile, largeFile, rounds) {
  let small;
  let large;
  try {
    small = measure([...command, smallFile], rounds);
    large = measure([...command, largeFile], rounds);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { cell: "fails", fault: `gives no answer: ${error.message}` };
  }
  const timeGrowth = large.time / small.time;
  const memoryGrowth = large.memory / small.memory;
  const time = `${Math.round(large.time * 1000)} ms (×${timeGrowth.toFixed(1)})`;
  const memory = `${Math.round(large.memory)} MiB (×${memoryGrowth.toFixed(1)})`;
  const cell = `${time}, ${memory}`;
  if (timeGrowth >= MOST_TIME_GROWTH) return { cell, fault: `takes ${time}; the limit is ×${MOST_TIME_GROWTH}` };
  if (memoryGrowth >= MOST_MEMORY_GROWTH)
    return { cell, fault: `takes ${memory}; the limit is ×${MOST_MEMORY_GROWTH}` };
  return { cell };
}

function measure(command, rounds) {
  const memory = mebibytes(command);
  const times = Array.from({ length: rounds }, () => seconds(command));
  return { time: median(times), memory };
}
