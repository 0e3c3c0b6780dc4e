#!/usr/bin/env node
// The `whyalive-playground` command: serves the built page, or saves it with a case as one HTML file.
import { readRequest } from "./playground/arguments.js";
import { orExit } from "./playground/failure.js";
import { runPlayground } from "./playground/run.js";

await orExit(async () => runPlayground(await readRequest(process.cwd())));
