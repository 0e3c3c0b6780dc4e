// The npm packages that the page is built and tested with.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.js";

/** Installs the packages of package-lock.json, unless they are there already. */
export function ensurePackages() {
  const installed = join(root, "node_modules/.package-lock.json");
  const wanted = join(root, "package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(wanted).mtimeMs) return;
  // Without scripts, or this package's own `prepare` would start a second build.
  run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
}

/** Runs the command of an installed package. */
export function runPackage(name, command, args) {
  const folder = join("node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[command]), ...args]);
}
