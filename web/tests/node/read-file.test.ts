import { expect, test } from "vitest";
import { readFile } from "../../src/engine/read-file.js";

class Pieces {
  pieces: Buffer[] = [];
  append(bytes: Uint8Array) {
    this.pieces.push(Buffer.from(bytes));
  }
  free() {}
}

async function contentOf(file: Blob) {
  const { pieces } = (await readFile(Pieces as never, file)) as unknown as Pieces;
  return { count: pieces.length, bytes: Buffer.concat(pieces) };
}

test("a large file arrives whole, in several pieces", async () => {
  const content = Buffer.alloc(5_000_001, "0123456");
  const { count, bytes } = await contentOf(new Blob([content]));
  expect(count).toBeGreaterThan(2);
  expect(bytes.equals(content)).toBe(true);
});

test("progress is reported in steps, not for each piece", async () => {
  const reports: number[] = [];
  await readFile(Pieces as never, new Blob([Buffer.alloc(20 << 20)]), (done) => reports.push(done >> 23));
  expect(reports).toEqual([1, 2]);
});

test("a browser that cannot read into a buffer gives the same bytes, or its reason", async () => {
  const file = new Blob(["text"]);
  file.stream = () => new ReadableStream();
  expect(String((await contentOf(file)).bytes)).toBe("text");

  file.arrayBuffer = () => Promise.reject(new DOMException("", "NotReadableError"));
  await expect(contentOf(file)).rejects.toMatchObject({ name: "NotReadableError" });
});
