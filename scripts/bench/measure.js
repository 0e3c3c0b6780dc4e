// Timing whole processes, and printing what was found.
import { spawnSync } from "node:child_process";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { Failure, root, run, which } from "../lib/shell.js";

export const ROUNDS = 11;
const MOST_SHOWN_ARGUMENTS = 10;

export function requirePrograms(programs, packages) {
  const missing = programs.filter((program) => !which(program));
  if (missing.length > 0) throw new Failure(`This needs ${missing.join(", ")}. On Debian: apt-get install ${packages}`);
}

/** Builds the release command and gives its path. */
export function buildCommand() {
  run("cargo", ["build", "--release", "--locked", "--bin", "whyalive"]);
  return join(root, "target/release/whyalive");
}

export function complete([program, ...args], options = {}) {
  const result = spawnSync(program, args, { encoding: "latin1", maxBuffer: 2 ** 29, ...options });
  if (result.status !== 0) {
    const shown = args.length > MOST_SHOWN_ARGUMENTS ? [...args.slice(0, MOST_SHOWN_ARGUMENTS), "…"] : args;
    throw new Failure(`\`${program} ${shown.join(" ")}\` failed:\n${result.stderr ?? ""}`);
  }
  return result;
}

/** A shell takes the time. Starting a process from this one takes up to 20 ms, since its large heap is forked. */
export function seconds(command) {
  const script = 'start=$EPOCHREALTIME; "$@" >/dev/null 2>&1 && echo "$start $EPOCHREALTIME"';
  const { stdout } = complete(["bash", "-c", script, "bash", ...command]);
  const [start, end] = stdout.replaceAll(",", ".").split(" ").map(Number);
  if (!(end > start)) throw new Failure("This needs Bash 5 or newer.");
  return end - start;
}

/** The peak resident memory of a run, by GNU time. */
export function mebibytes(command) {
  const { stderr } = complete(["time", "-f", "%M", ...command], { stdio: ["ignore", "ignore", "pipe"] });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

/** The median times and the peak memory of two commands, run in turn so that both meet the same noise. */
export function race(peer, whyalive) {
  const rounds = Array.from({ length: ROUNDS }, () => [seconds(peer), seconds(whyalive)]);
  return {
    peerSeconds: median(rounds.map(([time]) => time)),
    seconds: median(rounds.map(([, time]) => time)),
    peerMebibytes: mebibytes(peer),
    mebibytes: mebibytes(whyalive),
  };
}

export function median(values) {
  return values.toSorted((one, other) => one - other)[values.length >> 1];
}

export function machine() {
  return `${cpus().length} cores of ${cpus()[0].model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
}

export function printTable(header, rows) {
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}
