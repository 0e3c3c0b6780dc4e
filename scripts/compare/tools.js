// Runs LLVM's programs and whyalive on files. Output is read as Latin-1, so that any bytes survive.
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { namesInReport } from "../lib/kept-names.js";

const RUN_OPTIONS = { encoding: "latin1", maxBuffer: 2 ** 29, timeout: 120_000 };
const execute = promisify(execFile);

/** LLVM has no verdict on a file, so the file says nothing about whyalive. */
export class NoVerdict extends Error {}

/** whyalive gave no answer where LLVM has one. */
export class NoAnswer extends Error {}

/** The programs of one LLVM version, and whyalive told to behave as it. */
export class Tools {
  #whyalive;
  #folder;
  #savedFiles = 0;
  /** Several checks start from the same run of LLVM. */
  #runs = new Map();

  /** `folder` is an empty one, for the files that pass between the programs. */
  constructor(version, whyalive, folder) {
    this.version = version;
    this.#whyalive = whyalive;
    this.#folder = folder;
  }

  /** The module in `file` as `opt` prints it with these flags. */
  opt(file, ...flags) {
    return this.#llvm("opt", ["-S", ...flags, file]);
  }

  /** The path of the bitcode for a text file. */
  async assemble(file) {
    return this.save(await this.#llvm("llvm-as", [file]));
  }

  /** The path of the module that these files link to. */
  async link(files) {
    return this.save(await this.#llvm("llvm-link", files));
  }

  async save(content) {
    const path = join(this.#folder, `llvm-${this.version}-file-${this.#savedFiles++}`);
    await writeFile(path, content, "latin1");
    return path;
  }

  async whyalive(...args) {
    try {
      return (await execute(this.#whyalive, [...args, "--llvm", String(this.version)], RUN_OPTIONS)).stdout;
    } catch (error) {
      throw new NoAnswer(`whyalive failed: ${error.stderr?.split("\n")[0] || error.signal || error.message}`);
    }
  }

  async keptByWhyalive(...args) {
    return namesInReport(JSON.parse(await this.whyalive("report", "--json", ...args)));
  }

  #llvm(program, args) {
    const key = JSON.stringify([program, args]);
    if (!this.#runs.has(key)) this.#runs.set(key, runLlvm(`${program}-${this.version}`, args));
    return this.#runs.get(key);
  }
}

async function runLlvm(program, args) {
  const result = await execute(program, [...args, "-o", "-"], RUN_OPTIONS).catch(() => null);
  // `llvm-link` reports some errors without failing.
  if (!result || result.stderr.includes("error:")) throw new NoVerdict();
  return result.stdout;
}
