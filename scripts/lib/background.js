// Runs another of these scripts beside this one.
import { spawn } from "node:child_process";
import { mkdirSync, openSync } from "node:fs";
import { constants } from "node:os";
import { dirname } from "node:path";
import { root } from "./shell.js";

const HAS_PROCESS_GROUPS = process.platform !== "win32";

/**
 * The script does not outlive this process.
 * @param {string[]} args Its path from the project's root, and its arguments.
 * @param {string} log The file that takes all that it prints.
 */
export function startScript(args, log) {
  mkdirSync(dirname(log), { recursive: true });
  const output = openSync(log, "w");
  const options = { cwd: root, stdio: ["ignore", output, output], detached: HAS_PROCESS_GROUPS };
  const script = spawn(process.execPath, args, options);
  if (HAS_PROCESS_GROUPS) endWithThisProcess(script);
  return script;
}

/** The script has a process group of its own, so that one signal also reaches what it has started. */
function endWithThisProcess(script) {
  process.once("exit", () => {
    if (script.exitCode === null && script.signalCode === null) endGroup(script.pid);
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

function endGroup(leader) {
  try {
    process.kill(-leader);
  } catch {
    // The group has ended by itself, and the news of that is still on its way.
  }
}
