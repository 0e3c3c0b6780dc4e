import { defineConfig } from "vite";
import { EXAMPLE_FILES, savedPage } from "./scripts/lib/saved-page-plugin.js";

/** Users' names and links reach this page, so nothing inline may run and nothing may leave its origin. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Only in builds: the development server injects inline styles. */
const contentSecurityPolicy = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY } },
  ],
};

/** What is fetched on demand stays out of assets/, which is what the build reports as the start-up size. */
const output = {
  assetFileNames: ({ names }) =>
    `${/\.(ll|tar)$|^whyalive_bg|(?<!^index)\.css$/.test(names[0]) ? "on-demand" : "assets"}/[name]-[hash][extname]`,
  chunkFileNames: "on-demand/[name]-[hash].js",
};

export default defineConfig({
  root: "web",
  base: "./",
  plugins: [contentSecurityPolicy, savedPage()],
  assetsInclude: EXAMPLE_FILES,
  server: { host: "127.0.0.1" },
  // In a draft the full module is also the small one, so importing it late gains nothing.
  worker: { format: "es", rolldownOptions: { checks: { ineffectiveDynamicImport: false }, output } },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "third-party-licenses.txt" },
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { pluginTimings: false }, output },
  },
  test: {
    include: ["tests/**/*.test.ts"],
    fileParallelism: false,
    // Generous, so that a busy machine is slow and not red.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
