// `npm run bench:growth -- SMALL LARGE`: how time and memory grow between two folders that hold the same
// awkward shapes, one ten times the size of the other. Each input must have a symbol or type called `last`.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure, main } from "../lib/shell.js";
import { buildCommand, machine, mebibytes, median, printTable, requirePrograms, seconds } from "./measure.js";

const ROUNDS = 5;
const MEMORY_CAP = 4 * 2 ** 30;
const COMMANDS = [["report"], ["top"], ["why", "last"]];

await main(() => {
  const folders = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? ".", folder));
  if (folders.length !== 2) throw new Failure("Name two folders: npm run bench:growth -- SMALL LARGE");
  requirePrograms(["time", "prlimit"], "time util-linux");
  const capped = ["prlimit", `--as=${MEMORY_CAP}`, buildCommand()];

  const growth = (file, command) => {
    const [small, large] = folders.map((folder) => {
      const run = [...capped, ...command, join(folder, file)];
      return { time: median(Array.from({ length: ROUNDS }, () => seconds(run))), memory: mebibytes(run) };
    });
    const time = `${Math.round(large.time * 1000)} ms (×${(large.time / small.time).toFixed(1)})`;
    return `${time}, ${Math.round(large.memory)} MiB (×${(large.memory / small.memory).toFixed(1)})`;
  };
  const files = readdirSync(folders[1]).filter((file) => !file.startsWith("too-deep"));
  const rows = files.map((file) => [`\`${file}\``, ...COMMANDS.map((command) => growth(file, command))]);
  console.log(`\nThe larger input, and its ratio to the smaller. Medians of ${ROUNDS} runs on ${machine()}.\n`);
  printTable(["Shape", ...COMMANDS.map((command) => `\`${command.join(" ")}\``)], rows);
});
