import type { Size, SymbolRow, TypeRow } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import type { TableMeasure } from "../../state/views";
import { Select } from "../../ui/controls";
import { bytes, counted, KIND_NAMES, number, sizeInWords } from "../../ui/format";
import { type Column, ItemTable } from "./ItemTable";

const MEASURES = [
  ["instructions", "Instructions"],
  ["bytes", "Bytes of data"],
] as const;

/** Where there are no instructions, the bytes or the count of symbols stand in for them. */
function describeSize(size: Size, measure: TableMeasure): string {
  if (measure === "bytes") return size.bytes > 0 ? bytes(size.bytes) : "";
  if (size.instructions > 0) return `${number(size.instructions)} instr.`;
  if (size.bytes > 0) return bytes(size.bytes);
  return size.symbols > 1 ? counted(size.symbols, "symbol") : "";
}

function symbolColumns(measure: TableMeasure): Column<SymbolRow>[] {
  const sizeCell = (size: Size | null) => size && <span title={sizeInWords(size)}>{describeSize(size, measure)}</span>;
  return [
    { title: "Kind", class: "cell-kind", sort: "kind", cell: ({ kind }) => KIND_NAMES[kind] },
    { title: "Linkage", class: "cell-linkage", cell: ({ linkage }) => linkage },
    { title: "Own size", class: "cell-number cell-own", sort: "size", cell: ({ own }) => sizeCell(own) },
    { title: "Alone keeps", class: "cell-number", sort: "retained", cell: ({ retained }) => sizeCell(retained) },
  ];
}

export function SymbolsPanel() {
  const hasBytes = summary.value?.capabilities.measures.includes("bytes");
  const measure = hasBytes ? viewSettings.value.symbols.measure : "instructions";
  return (
    <ItemTable
      noun="symbol"
      statuses={["alive", "removed"]}
      kinds={summary.value?.language === "llvm" ? ["function", "variable", "alias", "ifunc"] : []}
      columns={symbolColumns(measure)}
      measure={measure}
      rowHeight={28}
      fetch={(query) => engine.ask("symbols", query)}
    >
      {hasBytes && (
        <Select<TableMeasure>
          label="Measure"
          value={measure}
          choices={MEASURES}
          onChange={(measure) => setViewSettings("symbols", { measure })}
        />
      )}
    </ItemTable>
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
