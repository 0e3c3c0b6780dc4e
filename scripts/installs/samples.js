// The sample workspace that an installed `cargo whyalive` is tried on.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Failure, output, root, run } from "../lib/shell.js";
import { hasTarget, WASM_TARGET } from "../lib/toolchain.js";

const CORTEX_M = "thumbv7em-none-eabihf";
const MOST_ERROR = 0.01;

/** `line` is where each formats a float, which is the first edit that `cuts` should offer. */
const PROJECTS = [
  { options: ["--bin", "weather-app"], shipped: "release/weather-app", line: "app/src/main.rs:9" },
  {
    options: ["-p", "plugin", "--lib", "--target", WASM_TARGET],
    shipped: `${WASM_TARGET}/release/plugin.wasm`,
    line: "plugin/src/lib.rs:3",
  },
  {
    options: ["-p", "firmware", "--target", CORTEX_M],
    shipped: `${CORTEX_M}/release/firmware`,
    line: "firmware/src/main.rs:",
  },
];

export function requireTargets() {
  const missing = [WASM_TARGET, CORTEX_M].filter((target) => !hasTarget(target));
  if (missing.length > 0) throw new Failure(`The sample projects need \`rustup target add ${missing.join(" ")}\`.`);
}

/** Gives the path of the copy. */
export function copySamples(folder) {
  const copy = join(folder, "samples");
  cpSync(join(root, "crate/tests/fixtures/cargo"), copy, { recursive: true });
  return copy;
}

/** `env` has the installed commands on its PATH. */
export function tryOnSamples(folder, env) {
  const cwd = copySamples(folder);
  const place = { cwd, env: { ...env, CARGO_TARGET_DIR: join(cwd, "target") } };
  const answer = (program, args) => {
    const printed = output(program, [...args, "--json"], { ...place, stdio: ["ignore", "pipe", "inherit"] });
    if (printed === undefined) throw new Failure(`\`${program} ${args.join(" ")}\` failed`);
    return JSON.parse(printed);
  };
  for (const { options, shipped, line } of PROJECTS) {
    run("cargo", ["build", "--release", ...options], place);
    const real = answer("whyalive", ["top", join("target", shipped)]).total.fileBytes;
    const answered = answer("cargo", ["whyalive", "top", ...options]).total.fileBytes;
    assert.ok(Math.abs(answered - real) <= MOST_ERROR * real, `${shipped} has ${real} bytes, not ${answered}`);

    const [exit] = answer("cargo", ["whyalive", "cuts", "core::fmt::*", ...options]).exits;
    assert.ok(exit.ownLine.text.startsWith(line), exit.ownLine.text);
    assert.match(exit.target.label, /f64 as Display/);
    assert.ok(exit.frees.fileBytes > 10_000 && exit.frees.fileBytes < real);
    console.log(`${shipped}: ${answered} bytes for ${real}; ${exit.ownLine.text} keeps ${exit.frees.fileBytes}`);
  }
}
