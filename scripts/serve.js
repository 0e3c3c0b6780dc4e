#!/usr/bin/env node
// The `whyalive-playground` command: serves the built page.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { DEFAULT_PORT, serve } from "./lib/server.js";

const USAGE = `Serves the whyalive playground on this machine only.

Usage: whyalive-playground [--port PORT]

  --port PORT  Default ${DEFAULT_PORT}, where links from \`whyalive share\` point; 0 picks a free port`;

try {
  const options = { port: { type: "string", default: `${DEFAULT_PORT}` }, help: { type: "boolean", short: "h" } };
  const { port, help } = parseArgs({ options }).values;
  if (help) {
    console.log(USAGE);
  } else {
    if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`"${port}" is not a port from 0 to 65535`);
    const { url } = await serve(fileURLToPath(new URL("../dist", import.meta.url)), Number(port));
    console.log(`The whyalive playground is at ${url}`);
  }
} catch (error) {
  const hint = error.code === "EADDRINUSE" ? "Choose another port with --port." : USAGE;
  console.error(`error: ${error.message}\n\n${hint}`);
  process.exit(2);
}
