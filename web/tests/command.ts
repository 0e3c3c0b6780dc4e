// Runs `whyalive-playground` as a user would, in a folder of its own.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";

const COMMAND = fileURLToPath(new URL("../../scripts/serve.js", import.meta.url));

export type Files = Record<string, string | Buffer>;

/** It lasts as long as the test. */
export function folderWith(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), "whyalive-files-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function runCommand(folder: string, words: string, input = "") {
  return spawnSync(process.execPath, [COMMAND, ...words.split(" ")], { cwd: folder, input, encoding: "utf8" });
}

/** The address that the command prints. It serves as long as the test lasts. */
export async function startCommand(folder: string, words: string): Promise<string> {
  const args = [COMMAND, "--port", "0", ...words.split(" ")];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void server.kill());
  const [announcement] = await once(server.stdout, "data");
  return String(announcement).replace(/^.* at |\s+$/g, "");
}

/** The `file:` address of the web page that the command writes for `words`. */
export function savedByCommand(folder: string, words: string, input = ""): string {
  const { status, stderr } = runCommand(folder, `${words} --html saved.html`, input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return pathToFileURL(join(folder, "saved.html")).href;
}

export function onDisk(page: Buffer): string {
  return pathToFileURL(join(folderWith({ "saved.html": page }), "saved.html")).href;
}

/** From the first to the second, `log` comes and brings `digits`, `legacy` goes, and `step` grows. */
export const OLD_BUILD = `define void @main() {
  call void @step()
  call void @legacy()
  ret void
}
define internal void @step() {
  ret void
}
define internal void @legacy() {
  ret void
}
define void @api() {
  ret void
}
`;

export const NEW_BUILD = `define void @main() {
  call void @step()
  call void @log()
  ret void
}
define internal void @step() {
  %a = alloca i8
  %b = alloca i8
  ret void
}
define internal void @log() {
  call void @digits()
  call void @digits()
  call void @digits()
  ret void
}
define internal void @digits() {
  ret void
}
define void @api() {
  ret void
}
`;
