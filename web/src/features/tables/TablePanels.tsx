import type { Size, SymbolRow, TypeRow } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { engine } from "../../state/engine";
import { bytes, counted, KIND_NAMES, number, sizeInWords } from "../../ui/format";
import { type Column, ItemTable } from "./ItemTable";

/** Instructions for code, bytes for data, and a count where there is neither. */
function amount(size: Size | null) {
  if (!size) return null;
  const data = size.bytes > 0 ? bytes(size.bytes) : size.symbols > 1 && counted(size.symbols, "symbol");
  return <span title={sizeInWords(size)}>{size.instructions > 0 ? `${number(size.instructions)} instr.` : data}</span>;
}

const SYMBOL_COLUMNS: Column<SymbolRow>[] = [
  { title: "Kind", class: "cell-kind", sort: "kind", cell: ({ kind }) => KIND_NAMES[kind] },
  { title: "Linkage", class: "cell-linkage", cell: ({ linkage }) => linkage },
  { title: "Own size", class: "cell-number cell-own", sort: "size", cell: ({ own }) => amount(own) },
  { title: "Alone keeps", class: "cell-number", sort: "retained", cell: ({ retained }) => amount(retained) },
];

export function SymbolsPanel() {
  return (
    <ItemTable
      noun="symbol"
      statuses={["alive", "removed"]}
      kinds={summary.value?.language === "llvm" ? ["function", "variable", "alias", "ifunc"] : []}
      columns={SYMBOL_COLUMNS}
      rowHeight={28}
      fetch={(query) => engine.ask("symbols", query)}
    />
  );
}

const SHAPE: Column<TypeRow> = {
  title: "Definition",
  class: "cell-shape",
  cell: ({ shape }) => <code title={shape}>{shape}</code>,
};
const LINKING: Column<TypeRow> = {
  title: "Linking",
  class: "cell-linking",
  cell: ({ linking }) => <span title={linking ?? ""}>{linking}</span>,
};

export function TypesPanel() {
  const current = summary.value;
  const isLinked = current && current.modules.length > 1;
  return (
    <>
      <ItemTable
        noun="type"
        statuses={["retained", "dropped", "lost", "merged"]}
        kinds={[]}
        columns={isLinked ? [SHAPE, LINKING] : [SHAPE]}
        rowHeight={isLinked ? 48 : 28}
        fetch={(query) => engine.ask("types", query)}
      />
      {isLinked && (
        <p class="footer">
          {counted(current.counts.typesBeforeLinking, "type")} before linking,{" "}
          {number(current.counts.typesAfterLinking)} after.
        </p>
      )}
    </>
  );
}
