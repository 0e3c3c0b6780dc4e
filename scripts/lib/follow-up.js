// Builds the optimised site in the background, while its draft is served.
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { startScript } from "./background.js";
import { root } from "./shell.js";

const LOG = join(root, "target/optimised.log");

export function optimiseInBackground() {
  console.log("It does everything, but is slow on large inputs until the optimised build is ready, in some minutes.");
  const build = startScript(["scripts/build.js", "--served"], LOG);
  // The browser needs the cores more.
  setPriority(build.pid, constants.priority.PRIORITY_LOW);
  build.once("exit", (status) => {
    if (status === 0) console.log("The optimised build is ready. Reload the page to use it.");
    else console.error(`The optimised build failed, so the draft stays. The cause is in ${LOG}.`);
  });
}
