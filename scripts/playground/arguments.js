// The command line of `whyalive-playground` and `npm start`. Reading it needs nothing to be built or installed.
import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { DEFAULT_PORT } from "../lib/server.js";
import { Refusal, reasonOf } from "./failure.js";
import { findFiles } from "./files.js";

const USAGE = `Serves the whyalive playground on this machine only, or saves it as one HTML file.

Usage: whyalive-playground [FILE...] [--vs FILE...] [--port PORT] [--no-open]
       whyalive-playground FILE... [--vs FILE...] --html OUT

  FILE...       What the page opens. Several are linked, in order; - is standard input
  --vs FILE...  Compares: the files before this are the old side, and these the new one
  --html OUT    Writes a file that opens anywhere with no server, and serves nothing
  --port PORT   Default ${DEFAULT_PORT}, where links from \`whyalive share\` point; 0 picks a free port
  --no-open     Only prints the address of the files, and starts no browser`;

const OPTIONS = {
  vs: { type: "boolean" },
  html: { type: "string" },
  port: { type: "string", default: `${DEFAULT_PORT}` },
  "no-open": { type: "boolean" },
  help: { type: "boolean", short: "h" },
};

/**
 * @typedef {object} Request
 * @property {import("./files.js").Sides} files
 * @property {string | undefined} html The path to write to, in place of serving.
 * @property {number} port
 * @property {boolean} opensBrowser
 */

/**
 * Answers `--help` itself, and ends the process.
 * @param {string} folder Where relative paths start.
 * @returns {Promise<Request>}
 */
export async function readRequest(folder) {
  const { values, tokens } = parse();
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const { port } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Refusal(`"${port}" is not a port from 0 to 65535`, USAGE);

  const paths = sidesOf(tokens);
  if ([...paths.old, ...paths.new].filter((path) => path === "-").length > 1) {
    throw new Refusal("`-` is given twice, but standard input can be read only once");
  }
  const files = { old: await findFiles(paths.old, folder), new: await findFiles(paths.new, folder) };
  const html = values.html === undefined ? undefined : checkOutput(values.html, folder, files);
  return { files, html, port: Number(port), opensBrowser: files.new.length > 0 && !values["no-open"] };
}

function parse() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true, tokens: true });
  } catch (error) {
    throw new Refusal(error.message, USAGE);
  }
}

function sidesOf(tokens) {
  const groups = [[]];
  for (const token of tokens) {
    if (token.kind === "positional") groups.at(-1).push(token.value);
    else if (token.name === "vs") groups.push([]);
  }
  if (groups.length === 1) return { old: [], new: groups[0] };
  if (groups.length > 2 || groups.some((paths) => paths.length === 0)) {
    throw new Refusal("--vs stands once, between the old files and the new ones", USAGE);
  }
  return { old: groups[0], new: groups[1] };
}

function checkOutput(given, folder, files) {
  if (files.new.length === 0) throw new Refusal("--html needs a FILE to put in the page", USAGE);
  const path = resolve(folder, given);
  let existing;
  try {
    existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new Refusal(`cannot write \`${given}\`: ${reasonOf(error)}`);
  }
  if (existing?.isDirectory()) throw new Refusal(`cannot write \`${given}\`: it is a folder`);
  const inputs = [...files.old, ...files.new].filter((file) => !file.content);
  const isInput = inputs.some((file) => {
    const { dev, ino } = statSync(file.path, { bigint: true });
    return dev === existing?.dev && ino === existing.ino;
  });
  if (isInput) throw new Refusal(`\`${given}\` is an input, and is not overwritten`, "Give --html another name.");
  return path;
}
