// Running other programs, for every script in this folder.
import { spawn as spawnAsync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const isRoot = process.getuid?.() === 0;

/** A failure that the user can mend, shown without a stack trace. */
export class Failure extends Error {}

/** Runs a script's body, and turns a `Failure` into a message and exit status 1. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`\nerror: ${error.message}`);
    process.exit(1);
  }
}

function spawn(program, args, options) {
  const env = { ...process.env, ...options.env };
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  return spawnSync(program, args, { cwd: root, encoding: "utf8", shell, ...options, env });
}

/** Runs a program in view of the user, and says whether it succeeded. */
export function attempt(program, args, options = {}) {
  console.error(`$ ${[program, ...args].join(" ")}`);
  return spawn(program, args, { stdio: "inherit", ...options }).status === 0;
}

/** Runs a program in view of the user; its failure is the script's failure. */
export function run(program, args, options = {}) {
  if (!attempt(program, args, options)) throw new Failure(`\`${program} ${args.join(" ")}\` failed`);
}

/** Starts a program in silence, and resolves when it has ended, well or not. */
export function runBeside(program, args, { env, givesWay = false }) {
  const child = spawnAsync(program, args, { cwd: root, stdio: "ignore", env: { ...process.env, ...env } });
  if (givesWay) setPriority(child.pid, Math.min(getPriority() + 5, 19));
  return once(child, "exit");
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, args, options = {}) {
  const result = spawn(program, args, options);
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** The full path of the first of these programs that is on PATH. */
export function which(...names) {
  const suffix = process.platform === "win32" ? ".exe" : "";
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isExecutable);
}

export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** An environment whose PATH starts with these folders. */
export function withPath(folders) {
  return { PATH: [...folders, process.env.PATH].join(delimiter) };
}
