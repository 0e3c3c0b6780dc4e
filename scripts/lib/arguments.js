// The command line of a script that npm runs.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure } from "./shell.js";

/** `options` are those of Node's `parseArgs`. */
export function parseArguments(options, usage) {
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    throw new Failure(`${error.message}\n\n${usage}`);
  }
}

/** npm runs scripts in the project's root, but a path is meant from where npm was called. */
export function fromCaller(path) {
  return resolve(process.env.INIT_CWD ?? ".", path);
}
