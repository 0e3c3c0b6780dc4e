// The cells of a treemap that get no box, so that clicks still reach every symbol.
import type { Cell } from "../../engine/wire";
import { shorten, sizeInWords } from "../../ui/format";

const LONGEST_LABEL = 36;

export function TooSmall({ cells, onOpen }: { cells: Cell[]; onOpen(cell: Cell): void }) {
  // It is there even when empty, since its height decides which cells are too small.
  return (
    <nav class="too-small" aria-label="Too small to draw">
      {cells.length > 0 && <span class="muted">Too small to draw:</span>}
      {cells.map((cell, index) => (
        <button
          type="button"
          class="link"
          key={index}
          title={`${cell.label}\n${sizeInWords(cell.size)}`}
          onClick={() => onOpen(cell)}
        >
          {shorten(cell.label, LONGEST_LABEL)}
        </button>
      ))}
    </nav>
  );
}
