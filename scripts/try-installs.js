// `npm run try-installs`: installs the last commit in every way, outside the checkout, and uses each result.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { requireTargets, tryOnSamples } from "./installs/samples.js";
import { launchChromium } from "./lib/browser.js";
import { ensurePackages, runPackage } from "./lib/packages.js";
import { serve } from "./lib/server.js";
import { Failure, main, output, root, run, withPath } from "./lib/shell.js";

const WAYS = {
  "cargo-package": cargoPackage,
  "cargo-git": cargoGit,
  "size-check": sizeCheck,
  "npm-pack": npmPack,
  "npm-git": npmGit,
};
const RELEASE_FLAGS = ["-C opt-level=3", "-C lto", "-C codegen-units=1", "-C panic=abort"];
const MODULE = "@kept = global i32 0\n@gone = internal global i32 0\n";
const VERDICT = "@kept alive, @gone removed";

const scratch = mkdtempSync(join(tmpdir(), "whyalive-installs-"));
/** One for all installs, so that the dependencies are compiled once. */
const cargoTarget = join(scratch, "target");
const repository = pathToFileURL(output("git", ["rev-parse", "--path-format=absolute", "--git-common-dir"])).href;
const commit = output("git", ["rev-parse", "HEAD"]);
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
  try {
    ensurePackages();
    for (const name of names) {
      if (!Object.hasOwn(WAYS, name)) throw new Failure(`The ways to install are: ${Object.keys(WAYS).join(", ")}.`);
      const folder = join(scratch, name);
      mkdirSync(folder);
      await WAYS[name](folder);
      console.log(`\n== ${name} works\n`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});

function cargoPackage(folder) {
  run("cargo", ["package", "-p", "whyalive", "--locked", "--no-verify", "--allow-dirty", "--target-dir", folder]);
  run("tar", ["-xzf", `package/whyalive-${version}.crate`], { cwd: folder });
  cargoInstall(folder, ["--path", `whyalive-${version}`]);
}

function cargoGit(folder) {
  cargoInstall(folder, ["--git", repository, "--rev", commit, "whyalive"]);
}

async function sizeCheck(folder) {
  // Imported late, since it needs a package.
  const { trySizeCheck } = await import("./installs/size-check.js");
  trySizeCheck(folder, { WHYALIVE_GIT: repository, WHYALIVE_REV: commit, CARGO_TARGET_DIR: cargoTarget });
}

function cargoInstall(folder, source) {
  requireTargets();
  const args = ["install", ...source, "--locked", "--root", folder, "--target-dir", cargoTarget];
  console.error(`$ cargo ${args.join(" ")}\nThis takes some minutes, and its log is shown only if it fails.`);
  const { status, stderr } = spawnSync("cargo", [...args, "-v"], { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
  if (status !== 0) throw new Failure(`\`cargo install\` failed:\n${stderr}`);
  const compilation = /--crate-name whyalive .*--crate-type bin .*/.exec(stderr)[0];
  for (const flag of RELEASE_FLAGS) assert.ok(compilation.includes(` ${flag} `), `no ${flag} in ${compilation}`);

  const whyalive = (args, input) => output(join(folder, "bin/whyalive"), args, { cwd: folder, input });
  const { symbols } = JSON.parse(whyalive(["report", "--json", "-"], MODULE));
  assert.equal(symbols.map(({ name, status }) => `${name} ${status}`).join(", "), VERDICT);
  assert.match(whyalive(["--help"]), /Examples/);
  assert.match(whyalive(["completions", "bash"]), /complete .*whyalive/);
  tryOnSamples(folder, withPath([join(folder, "bin")]));
}

function npmPack(folder) {
  run("npm", ["pack", "--pack-destination", folder]);
  return npmInstall(folder, `./${readdirSync(folder)[0]}`);
}

function npmGit(folder) {
  return npmInstall(folder, `git+${repository}#${commit}`);
}

async function npmInstall(folder, source) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", source], { cwd: folder });

  // One program for Node, the type checker and a bundler. Only a browser has to wait for `init`.
  const program = (start) => `import init, { type Report, Workspace } from "whyalive";
    ${start}
    const workspace = new Workspace();
    workspace.setInput(0, "a.ll", new TextEncoder().encode(${JSON.stringify(MODULE)}));
    workspace.load({});
    const report: Report = workspace.report();
    // @ts-expect-error: the types are real, not \`any\`.
    report.noSuchField;
    console.log(report.symbols.map(({ name, status }) => name + " " + status).join(", "));`;
  writeFileSync(join(folder, "node.ts"), program("void init;"));
  writeFileSync(join(folder, "browser.ts"), program("await init();"));
  const compilerOptions = { strict: true, module: "nodenext", target: "esnext", types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["node.ts"] }));
  runPackage("typescript", "tsc", ["-p", folder]);
  assert.equal(output(process.execPath, ["node.js"], { cwd: folder }), VERDICT);

  writeFileSync(join(folder, "index.html"), '<script type="module" src="./browser.ts"></script>');
  runPackage("vite", "vite", ["build", folder, "--logLevel", "warn"]);
  await tryInBrowser(folder);
}

/** Opens the bundled program, then the playground that the package's command serves. */
async function tryInBrowser(folder) {
  const browser = await launchChromium();
  const bundle = await serve(join(folder, "dist"), 0);
  const command = join(folder, "node_modules/.bin/whyalive-playground");
  const server = spawn(command, ["--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [announcement] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    const page = await browser.newPage();
    const printed = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(bundle.url);
    assert.equal((await printed).text(), VERDICT);
    await page.goto(/http:\/\/127\.0\.0\.1:\d+\//.exec(announcement)[0]);
    await page.locator(".canvas .node").first().waitFor();
  } finally {
    server.kill();
    bundle.close();
    await browser.close();
  }
}
