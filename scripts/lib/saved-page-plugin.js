// A Vite plugin that builds the page a second time, as the one HTML file from which saved web pages are made.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { CASE_START_TAG, SAVED_PAGE_TEMPLATE } from "./saved-page.js";

/** The examples that are imported by their address. */
export const EXAMPLE_FILES = ["**/*.ll", "**/*.tar"];

const LICENCES = "third-party-licenses.txt";

export function savedPage() {
  let config;
  return {
    name: "saved-page",
    configResolved(resolved) {
      config = resolved;
    },
    async generateBundle() {
      this.emitFile({ type: "asset", fileName: SAVED_PAGE_TEMPLATE, source: await buildTemplate(config) });
    },
    configureServer(server) {
      server.middlewares.use(`/${SAVED_PAGE_TEMPLATE}`, (_request, response, next) => {
        buildTemplate(config).then((html) => response.end(html), next);
      });
    },
  };
}

async function buildTemplate({ root }) {
  const inOnePiece = { output: { codeSplitting: false }, checks: { pluginTimings: false } };
  const { output } = await build({
    configFile: false,
    root,
    logLevel: "error",
    assetsInclude: EXAMPLE_FILES,
    plugins: [inlining()],
    // Chromium starts no module worker for a page that is opened from the disk.
    worker: { format: "iife", plugins: () => [inlining()], rolldownOptions: inOnePiece },
    build: {
      write: false,
      reportCompressedSize: false,
      cssCodeSplit: false,
      modulePreload: false,
      // The WebAssembly that its JavaScript names is left behind, since `modules.saved.ts` has it compressed.
      assetsInlineLimit: (path) => !path.endsWith(".wasm"),
      license: { fileName: LICENCES },
      rolldownOptions: { ...inOnePiece, input: join(root, "src/app/main.tsx") },
    },
  });
  const asset = (ending) => String(output.find(({ fileName }) => fileName.endsWith(ending)).source);
  const script = output.find(({ isEntry }) => isEntry).code;
  const icon = readFileSync(join(root, "src/features/header/icon.svg"), "base64");
  return html({ script: escaped(script), style: asset(".css"), icon, licences: escaped(asset(LICENCES)) });
}

/** Turns the imports of what the site fetches into imports of what the file holds. */
function inlining() {
  return {
    name: "inlining",
    enforce: "pre",
    resolveId(source, importer) {
      const inlined = source
        .replace(/\?worker$/, "?worker&inline")
        .replace(/^\.\/modules$/, "./modules.saved")
        .replace(/\/pkg\/small\.js$/, "/pkg/whyalive.js");
      return inlined === source ? null : this.resolve(inlined, importer);
    },
    load(id) {
      const [path, query] = id.split("?");
      if (query !== "gzip") return null;
      return `export default "data:application/gzip;base64,${gzipSync(readFileSync(path)).toString("base64")}";`;
    },
  };
}

/** In a script element, only these two make the HTML parser look up. */
function escaped(script) {
  return script.replace(/<(?=\/script|!--)/gi, "\\x3C");
}

/** The case comes first, since the crate looks for a permalink only at the start of a file. */
function html({ script, style, icon, licences }) {
  const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    "img-src data: blob:",
    "connect-src data:",
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${CASE_START_TAG}</script>
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>whyalive</title>
<link rel="icon" href="data:image/svg+xml;base64,${icon}">
<style>${style}</style>
<script type="module">${script}</script>
<script type="text/plain" id="licences">${licences}</script>
</head>
<body>
<noscript>This is a saved whyalive page. Open it in a browser that runs JavaScript and WebAssembly.</noscript>
</body>
</html>
`;
}
