// Remembers what a step of the build read and wrote, so that `npm start` knows at once whether it is needed.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

const folder = join(root, "target/stamps");

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string[]} reads Files and folders, from the project's root.
 * @property {string[]} writes
 */

/** @param {Step} step */
export function isDone({ name, reads, writes }) {
  const stamp = join(folder, name);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === hashOf(reads) + hashOf(writes);
}

/**
 * @param {Step} step
 * @param {() => void | Promise<void>} work
 */
export async function perform({ name, reads, writes }, work) {
  // Taken first, so that an edit during the work is not counted as built.
  const read = hashOf(reads);
  await work();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), read + hashOf(writes));
}

/** The files in a folder at any depth, as paths from there. None if it is missing. */
export function filesIn(path) {
  if (!existsSync(path)) return [];
  const names = readdirSync(path, { recursive: true }).sort();
  // An editor's lock file may be a link to nothing.
  return names.filter((name) => statSync(join(path, name), { throwIfNoEntry: false })?.isFile());
}

/** @param {string[]} paths */
function hashOf(paths) {
  const hash = createHash("sha1");
  for (const path of paths) {
    const isFile = statSync(join(root, path), { throwIfNoEntry: false })?.isFile();
    const files = isFile ? [path] : filesIn(join(root, path)).map((name) => join(path, name));
    for (const file of files) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}
