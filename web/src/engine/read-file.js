// @ts-check
// Reads a file into the WebAssembly's memory. This is plain JavaScript, so that a benchmark can import it as it is.

const PIECE_BYTES = 2 << 20;

/** @typedef {typeof import("../../../pkg/whyalive.js").InputBuffer} InputBufferClass */

/**
 * @param {InputBufferClass} InputBuffer
 * @param {Blob} file
 */
export async function readFile(InputBuffer, file) {
  try {
    return await readInPieces(InputBuffer, file);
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
 */
async function readInPieces(InputBuffer, file) {
  const reader = file.stream().getReader({ mode: "byob" });
  const buffer = new InputBuffer(file.size);
  try {
    let piece = await reader.read(new Uint8Array(Math.min(PIECE_BYTES, file.size + 1)));
    while (!piece.done) {
      buffer.append(piece.value);
      piece = await reader.read(new Uint8Array(piece.value.buffer));
    }
    return buffer;
  } catch (error) {
    buffer.free();
    throw error;
  }
}
