// From FILE arguments to the files that the page is given.
import { accessSync, constants, createReadStream, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { Refusal, reasonOf } from "./failure.js";

const MIB = 1024 * 1024;

/** The crate's limit in the page, which is needed here before the crate is built. A test compares the two. */
export const LARGEST_INPUT = 256 * MIB;

/**
 * @typedef {object} GivenFile
 * @property {string} name What the page calls it.
 * @property {string} path
 * @property {Buffer} [content] Of a pipe, which can be read only once. A file is read whenever it is asked for.
 *
 * @typedef {{ old: GivenFile[], new: GivenFile[] }} Sides `old` is empty unless two are compared.
 */

/**
 * The files of one analysis. Refuses the first that cannot be read, or that takes them past the limit.
 * @param {string[]} givenPaths
 * @param {string} folder
 * @returns {Promise<GivenFile[]>}
 */
export async function findFiles(givenPaths, folder) {
  const files = [];
  let total = 0;
  for (const given of givenPaths) {
    const path = given === "-" ? "stdin" : resolve(folder, given);
    const { size, content } = await examine(given, path, LARGEST_INPUT - total);
    total += size;
    if (total > LARGEST_INPUT) throw tooLarge(given);
    files.push({ path, content });
  }
  const paths = [...new Set(files.map(({ path }) => path))];
  return files.map((file) => ({ ...file, name: shortestName(file.path, paths) }));
}

async function examine(given, path, room) {
  try {
    if (given === "-") return await readStream(process.stdin, room);
    const status = statSync(path);
    if (status.isDirectory()) throw new Error("it is a folder; name the files in it, which are then linked in order");
    accessSync(path, constants.R_OK);
    return status.isFile() ? { size: status.size } : await readStream(createReadStream(path), room);
  } catch (error) {
    throw new Refusal(`cannot read \`${given}\`: ${reasonOf(error)}`);
  }
}

/** Stops as soon as the stream has more than `room` bytes. */
async function readStream(stream, room) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > room) return { size };
    chunks.push(chunk);
  }
  return { size, content: Buffer.concat(chunks) };
}

function tooLarge(name) {
  return new Refusal(
    `\`${name}\` takes the input past the page's limit of ${LARGEST_INPUT / MIB} MiB`,
    "The whyalive command takes larger inputs, and `whyalive save` makes a snapshot of them that the page opens.",
  );
}

/** The file's name alone, or with as few folders as tell it from the other `paths`. */
function shortestName(path, paths) {
  const parts = path.split(sep);
  const others = paths.filter((other) => other !== path);
  let start = parts.length - 1;
  while (start > 1 && others.some((other) => other.endsWith(sep + parts.slice(start).join(sep)))) start--;
  return parts.slice(start).join("/");
}

/**
 * The file as it is now, which a rebuild may have changed since the command started.
 * @param {GivenFile} file
 */
export async function contentOf({ name, path, content }) {
  if (content) return content;
  try {
    if (statSync(path).size <= LARGEST_INPUT) return await readFile(path);
  } catch (error) {
    throw new Refusal(`cannot read \`${name}\`: ${reasonOf(error)}`);
  }
  throw tooLarge(name);
}
