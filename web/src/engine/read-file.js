// @ts-check
// Reads a file into the WebAssembly's memory, where text is parsed while the browser fetches the next piece. This is
// plain JavaScript, so that a benchmark can import it as it is.

/** A piece stays in the processor's cache from its reading to its parsing. */
const PIECE_BYTES = 512 << 10;
/** Each report is a message to the page, and pieces come by the hundred a second. */
const BYTES_BETWEEN_REPORTS = 8 << 20;

/** Chromium collects a reader that only waiting code refers to, and that code then waits for ever. */
const readersInUse = new Set();

/** @typedef {typeof import("../../../pkg/whyalive.js").InputBuffer} InputBufferClass */

/**
 * @param {InputBufferClass} InputBuffer
 * @param {Blob} file
 * @param {(done: number) => void} onProgress Told how many bytes have been read.
 */
export async function readFile(InputBuffer, file, onProgress = () => {}) {
  try {
    return await readInPieces(InputBuffer, file, onProgress);
  } catch {
    // Safari cannot read into a given buffer. For a file that cannot be read at all, only this error says why.
    const bytes = new Uint8Array(await file.arrayBuffer());
    const buffer = new InputBuffer(bytes.length);
    buffer.append(bytes);
    return buffer;
  }
}

/**
 * One piece is used again and again, since fresh memory takes as long as the reading itself.
 * @param {InputBufferClass} InputBuffer
 * @param {Blob} file
 * @param {(done: number) => void} onProgress
 */
async function readInPieces(InputBuffer, file, onProgress) {
  const reader = file.stream().getReader({ mode: "byob" });
  const buffer = new InputBuffer(file.size);
  readersInUse.add(reader);
  try {
    let done = 0;
    let reported = 0;
    let piece = await reader.read(new Uint8Array(Math.min(PIECE_BYTES, file.size + 1)));
    while (!piece.done) {
      buffer.append(piece.value);
      done += piece.value.length;
      if (done - reported >= BYTES_BETWEEN_REPORTS) {
        reported = done;
        onProgress(done);
      }
      piece = await reader.read(new Uint8Array(piece.value.buffer));
    }
    return buffer;
  } catch (error) {
    buffer.free();
    throw error;
  } finally {
    readersInUse.delete(reader);
  }
}
