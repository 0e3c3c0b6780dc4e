// `npm run bench`: whyalive against the tools that it stands in for. Every answer is checked against the peer's.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fromCaller, parseArguments } from "../lib/arguments.js";
import { Failure, main, root } from "../lib/shell.js";
import { buildCommand, machine, printTable } from "./measure.js";

/** Each exports `measure(folder, whyalive)`, which makes its inputs and gives its `Row`s. */
const SUITES = {
  opt: "./against-opt.js",
  chromium: "./in-chromium.js",
  lld: "./against-lld.js",
  twiggy: "./against-twiggy.js",
  "llvm-link": "./against-llvm-link.js",
};

const USAGE = `npm run bench -- [FOLDER] [--only SUITE]... [--command PATH]

  FOLDER     Where the inputs are made, by default target/bench. Files that are there are used as they are.
  --only     ${Object.keys(SUITES).join(", ")}
  --command  The whyalive to measure, instead of a new release build`;

/**
 * @typedef {object} Row
 * @property {string} input
 * @property {number} bytes
 * @property {string} peer
 * @property {number} peerSeconds
 * @property {number} seconds
 * @property {number} peerMebibytes
 * @property {number} mebibytes
 * @property {number} [must] How many times as fast as the peer whyalive has to be.
 */

await main(async () => {
  const options = { only: { type: "string", multiple: true }, command: { type: "string" } };
  const { values, positionals } = parseArguments(options, USAGE);
  const suites = values.only ?? Object.keys(SUITES);
  const unknown = suites.find((suite) => !Object.hasOwn(SUITES, suite));
  if (unknown) throw new Failure(`There is no suite named ${unknown}.\n\n${USAGE}`);

  const folder = positionals[0] ? fromCaller(positionals[0]) : join(root, "target/bench");
  mkdirSync(folder, { recursive: true });
  const whyalive = values.command ? fromCaller(values.command) : buildCommand();
  const rows = [];
  try {
    for (const suite of suites) {
      const { measure } = await import(SUITES[suite]);
      rows.push(...(await measure(folder, whyalive)));
    }
  } finally {
    // A suite that fails does not cost the figures of those before it.
    if (rows.length > 0) printRows(rows);
  }
});

/** @param {Row[]} rows */
function printRows(rows) {
  console.log(`\nMedians of runs taken in turn, on ${machine()}. Every answer agrees with the peer's.\n`);
  const header = ["Input", "Size", "Peer", "Its time", "whyalive", "Times as fast", "Goal", "Its memory", "whyalive's"];
  printTable(header, rows.map(cellsOf));
  const missed = rows.filter((row) => speedUp(row) < (row.must ?? 0));
  for (const { input } of missed) console.log(`Below its goal: ${input}`);
}

/** @param {Row} row */
function speedUp({ peerSeconds, seconds }) {
  return peerSeconds / seconds;
}

/** @param {Row} row */
function cellsOf(row) {
  const memoryShare = Math.round((100 * row.mebibytes) / row.peerMebibytes);
  return [
    row.input,
    `${(row.bytes / 1e6).toFixed(1)} MB`,
    row.peer,
    milliseconds(row.peerSeconds),
    milliseconds(row.seconds),
    speedUp(row).toFixed(1),
    row.must ?? "",
    `${Math.round(row.peerMebibytes)} MiB`,
    `${Math.round(row.mebibytes)} MiB (${memoryShare}%)`,
  ];
}

/** @param {number} seconds */
function milliseconds(seconds) {
  return `${Math.round(seconds * 1000)} ms`;
}
