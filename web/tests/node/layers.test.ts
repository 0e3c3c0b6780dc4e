// The folders of web/src, and what each may import.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));

const MAY_IMPORT: Record<string, string[]> = {
  engine: [],
  state: ["engine"],
  ui: ["engine"],
  features: ["engine", "state", "ui"],
  app: ["engine", "state", "ui", "features"],
};

test("each folder imports only those below it", () => {
  const paths = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  const files = paths.filter((path) => /\.tsx?$/.test(path));
  const breaches: string[] = [];
  for (const file of files) {
    const [layer = ""] = file.split("/");
    for (const [, path = ""] of readFileSync(join(SOURCE, file), "utf8").matchAll(/ from "(\.[^"]+)"/g)) {
      const [imported = ""] = posix.join(posix.dirname(file), path).split("/");
      const isAllowed = imported === layer || imported === ".." || MAY_IMPORT[layer]?.includes(imported);
      if (!isAllowed) breaches.push(`${file} imports ${path}`);
    }
  }
  expect(new Set(files.map((file) => file.split("/")[0]))).toEqual(new Set(Object.keys(MAY_IMPORT)));
  expect(breaches).toEqual([]);
});
