// `npm start`: installs what is missing, builds, and serves the page.
import { fromCaller } from "./lib/arguments.js";
import { main } from "./lib/shell.js";
import { buildSite } from "./lib/site.js";
import { readRequest } from "./playground/arguments.js";
import { orExit } from "./playground/failure.js";
import { runPlayground } from "./playground/run.js";

const request = await orExit(() => readRequest(fromCaller(".")));
await main(buildSite);
await orExit(() => runPlayground(request));
