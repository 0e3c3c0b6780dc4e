// `npm start`: installs what is missing, builds, and serves the page. The optimised build follows a draft.
import { fromCaller } from "./lib/arguments.js";
import { optimiseInBackground } from "./lib/follow-up.js";
import { main } from "./lib/shell.js";
import { buildSite, buildSiteSoon, isSiteOptimised } from "./lib/site.js";
import { readRequest } from "./playground/arguments.js";
import { orExit } from "./playground/failure.js";
import { runPlayground } from "./playground/run.js";

const request = await orExit(() => readRequest(fromCaller(".")));
// A saved page holds the WebAssembly for good, so it must not be the draft.
const mustOptimiseFirst = request.html !== undefined && !isSiteOptimised();
await main(mustOptimiseFirst ? buildSite : buildSiteSoon);
await orExit(() => runPlayground(request));
if (!isSiteOptimised()) optimiseInBackground();
