// `npm test`: every check of the project. `npm test -- lint page` runs only the named steps.
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startScript } from "./lib/background.js";
import { CHROMIUM_FLAGS, ensureChromium } from "./lib/browser.js";
import { ensurePackages, runPackage } from "./lib/packages.js";
import { Failure, main, root, run } from "./lib/shell.js";
import { buildSite } from "./lib/site.js";
import { WASM_TARGET, WASM_TARGET_DIR, wasmEnvironment, wasmTestEnvironment } from "./lib/toolchain.js";

const STEPS = { lint, rust, wasm, page };
const PAGE_LOG = join(root, "target/page-tests.log");

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
  const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) throw new Failure(`"${unknown}" is no step. The steps are: ${Object.keys(STEPS).join(", ")}.`);
  ensurePackages();
  const others = names.filter((name) => name !== "page");
  if (names.includes("page") && others.length > 0) await runBesidePage(others);
  else await runInTurn(names);
});

async function runInTurn(names) {
  for (const name of names) {
    const start = Date.now();
    await STEPS[name]();
    console.log(`\n== ${name} passed in ${Math.round((Date.now() - start) / 1000)} s\n`);
  }
}

/** No step keeps two cores busy. `page` is the longest, and shares no build with the others. */
async function runBesidePage(names) {
  // What both sides would install is installed first.
  ensureChromium();
  wasmEnvironment();
  console.log(`The step \`page\` runs meanwhile, and writes to ${PAGE_LOG}.`);
  const ending = once(startScript(["scripts/test.js", "page"], PAGE_LOG), "exit");
  await runInTurn(names);
  const [status] = await ending;
  await new Promise((written) => process.stdout.write(readFileSync(PAGE_LOG), written));
  if (status !== 0) throw new Failure("the step `page` failed");
}

function lint() {
  const clippy = ["clippy", "--locked", "--all-targets"];
  const deny = ["--", "-D", "warnings"];
  run("cargo", ["fmt", "--all", "--check"]);
  runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
  run("cargo", [...clippy, ...deny]);
  const wasm = ["--no-default-features", "--target", WASM_TARGET];
  const options = { env: wasmEnvironment() };
  run("cargo", [...clippy, ...wasm, "--features", "native", ...deny], options);
  run("cargo", ["clippy", "--locked", "--lib", ...wasm, "--features", "start-up", ...deny], options);
}

function rust() {
  run("cargo", ["test", "--locked"]);
}

function wasm() {
  const { chromium, driver } = ensureChromium();
  const capabilities = join(WASM_TARGET_DIR, "webdriver.json");
  mkdirSync(WASM_TARGET_DIR, { recursive: true });
  writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: chromium, args: CHROMIUM_FLAGS } }));
  const env = {
    ...wasmTestEnvironment(),
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
    WASM_BINDGEN_TEST_DRIVER_TIMEOUT: "60",
    WASM_BINDGEN_TEST_TIMEOUT: "300",
  };
  const browser = ["--headless", "--chrome", "--chromedriver", driver];
  run("wasm-pack", ["test", ...browser, "--mode", "no-install", "crate", "--no-default-features"], { env });
}

async function page() {
  ensureChromium();
  await buildSite();
  runPackage("typescript", "tsc", ["--noEmit", "-p", "web"]);
  runPackage("vitest", "vitest", ["run"]);
}
