// What `whyalive-playground` refuses, and to whom it gives the user's files.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { decodeLink, limits } from "../../../pkg/node.js";
import { LARGEST_INPUT } from "../../../scripts/playground/files.js";
import { folderWith, NEW_BUILD, OLD_BUILD, runCommand, savedByCommand, startCommand } from "../command";

/** `fetch` would not send another `Host`. */
function statusOf(url: string, headers: Record<string, string> = {}): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });
}

async function serveFiles(folder: string, words: string): Promise<string> {
  return (await startCommand(folder, words)).replace("#files=", "files/");
}

test.each([
  ["a.ll missing.ll", "cannot read `missing.ll`: no such file"],
  ["build", "cannot read `build`: it is a folder"],
  ["a.ll huge.tar", "`huge.tar` takes the input past the page's limit of 256 MiB"],
  ["- -", "`-` is given twice"],
  ["a.ll --vs", "--vs stands once"],
  ["--html out.html", "--html needs a FILE"],
  ["a.ll --html ./a.ll", "`./a.ll` is an input, and is not overwritten"],
  ["a.ll --html nowhere/out.html", "cannot write `nowhere/out.html`: no such file"],
  ["build/broken.ll --html out.html", "broken.ll:1:"],
  ["--port 70000", '"70000" is not a port'],
])("`%s` is refused", (words, message) => {
  const folder = folderWith({
    "a.ll": OLD_BUILD,
    "huge.tar": "",
    "build/broken.ll": "@a = global ) 0\n@b = global i8 0\n",
  });
  truncateSync(join(folder, "huge.tar"), LARGEST_INPUT);
  const { status, stderr } = runCommand(folder, words);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
  expect(readFileSync(join(folder, "a.ll"), "utf8")).toBe(OLD_BUILD);
  expect(existsSync(join(folder, "out.html"))).toBe(false);
});

test("`npm start` looks for a file from where npm was called, and before it builds", () => {
  const start = fileURLToPath(new URL("../../../scripts/start.js", import.meta.url));
  const env = { INIT_CWD: folderWith({ "a.ll": "" }) };
  const { stderr } = spawnSync(process.execPath, [start, "a.ll", "b.ll"], { env, encoding: "utf8" });
  expect(stderr).toBe("error: cannot read `b.ll`: no such file or directory\n");
});

test("the command's limit is the page's", () => {
  expect(LARGEST_INPUT).toBe(limits().largestInput);
});

test("files are listed without the folders that they do not need, and are read when they are asked for", async () => {
  const folder = folderWith({ "old/app.ll": "", "new/app.ll": "", "new/x/util.ll": "x", "new/y/util.ll": "y" });
  const files = await serveFiles(folder, "old/app.ll --vs new/app.ll new/x/util.ll new/y/util.ll");
  expect(await (await fetch(files)).json()).toEqual({ old: ["app.ll"], new: ["app.ll", "x/util.ll", "y/util.ll"] });
  writeFileSync(join(folder, "new/app.ll"), "rebuilt");
  expect(await (await fetch(`${files}/new/0`)).text()).toBe("rebuilt");
  rmSync(join(folder, "old/app.ll"));
  expect(await (await fetch(`${files}/old/0`)).text()).toBe("cannot read `app.ll`: no such file or directory");
});

test("only the page at the printed address gets the files", async () => {
  const file = `${await serveFiles(folderWith({ "a.ll": OLD_BUILD }), "a.ll")}/new/0`;
  expect(await statusOf(file, { "Sec-Fetch-Site": "same-origin" })).toBe(200);
  expect(await statusOf(file, { Host: "localhost:8000" })).toBe(200);
  expect((await fetch(file)).headers.get("Access-Control-Allow-Origin")).toBeNull();

  expect(await statusOf(file.replace(/[0-9a-f]{32}/, "0".repeat(32)))).toBe(404);
  expect(await statusOf(file, { Host: "localhost.example.org" })).toBe(404);
  expect(await statusOf(file, { "Sec-Fetch-Site": "cross-site" })).toBe(404);
  expect(await statusOf(file, { "Sec-Fetch-Site": "same-site" })).toBe(404);
  expect(await statusOf(file.replace(/0$/, "1"))).toBe(404);
});

test("a saved page holds small text as it is, and large text as a snapshot", () => {
  const folder = folderWith({ "old/app.ll": `${OLD_BUILD}${"; padding\n".repeat(500_000)}` });
  const page = readFileSync(new URL(savedByCommand(folder, "old/app.ll --vs -", NEW_BUILD)), "utf8");
  const { inputs, baseline } = decodeLink(page);
  expect(inputs).toEqual([{ name: "stdin", bytes: new TextEncoder().encode(NEW_BUILD) }]);
  expect(baseline?.inputs.map(({ name }) => name)).toEqual(["app.ll.snapshot"]);
});
