// `npm test`: every check of the project. `npm test -- lint page` runs only the named steps.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM_FLAGS, ensureChromium } from "./lib/browser.js";
import { ensurePackages, runPackage } from "./lib/packages.js";
import { Failure, main, run } from "./lib/shell.js";
import { buildSite } from "./lib/site.js";
import { WASM_TARGET, WASM_TARGET_DIR, wasmEnvironment, wasmTestEnvironment } from "./lib/toolchain.js";

const STEPS = { lint, rust, wasm, page };

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
  const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) throw new Failure(`"${unknown}" is no step. The steps are: ${Object.keys(STEPS).join(", ")}.`);
  ensurePackages();
  for (const name of names) {
    const start = Date.now();
    await STEPS[name]();
    console.log(`\n== ${name} passed in ${Math.round((Date.now() - start) / 1000)} s\n`);
  }
});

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
