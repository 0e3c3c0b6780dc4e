// The server of `npm start` and `whyalive-playground`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { serve } from "../../../scripts/lib/server.js";

const folder = mkdtempSync(join(tmpdir(), "whyalive-server-"));
mkdirSync(join(folder, "site"));
writeFileSync(join(folder, "site/index.html"), "the page");
writeFileSync(join(folder, "site/a.wasm"), "the module");
writeFileSync(join(folder, "outside.txt"), "not part of the site");
const site = await serve(join(folder, "site"), 0, "/base/");

afterAll(() => {
  site.close();
  rmSync(folder, { recursive: true });
});

test("files are served on loopback under the base, with their types", async () => {
  expect(new URL(site.url).hostname).toBe("127.0.0.1");
  expect(await (await fetch(site.url)).text()).toBe("the page");
  expect((await fetch(`${site.url}a.wasm`)).headers.get("Content-Type")).toBe("application/wasm");
});

test.each(["/index.html", "/base/missing", "/base/..%2Foutside.txt", "/base/%00", "/base/%"])(
  "%s is not found",
  async (path) => {
    expect((await fetch(new URL(path, site.url))).status).toBe(404);
  },
);

test("a range that makes no sense gets the whole file", async () => {
  const response = await fetch(site.url, { headers: { Range: "bytes=5-2" } });
  expect(await response.text()).toBe("the page");
});
