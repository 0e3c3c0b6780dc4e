import type { Measure, Size, SymbolRow, TypeRow } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { engine } from "../../state/engine";
import { hasMachineCode, measure, measures } from "../../state/measure";
import { amountOf, bytes, classes, counted, KIND_NAMES, number, sizeInWords } from "../../ui/format";
import { MeasureSelect } from "../common/MeasureSelect";
import { type Column, ItemTable } from "./ItemTable";

const SIZE_TITLES: Record<Measure, string> = {
  file: "File",
  ram: "RAM",
  instructions: "Instr.",
  bytes: "Data",
  symbols: "Symbols",
};

function SizeCell({ size, by }: { size: Size | null; by: Measure }) {
  const amount = size ? amountOf(size, by) : 0;
  if (!size || amount === 0) return null;
  const isCount = by === "instructions" || by === "symbols";
  return <span title={sizeInWords(size)}>{isCount ? number(amount) : bytes(amount)}</span>;
}

function hasColumn(by: Measure): boolean {
  // Each row is one symbol, and the data of machine code is a part of the file and of RAM.
  if (by === "symbols") return false;
  return by !== "bytes" || !hasMachineCode.value || by === measure.value;
}

function symbolColumns(): Column<SymbolRow>[] {
  const chosen = measure.value;
  const ownSize = (by: Measure): Column<SymbolRow> => ({
    title: SIZE_TITLES[by],
    class: classes("cell-number cell-own", by !== chosen && "cell-other-measure"),
    sort: "size",
    measure: by,
    cell: ({ own }) => <SizeCell size={own} by={by} />,
  });
  return [
    { title: "Kind", class: "cell-kind", sort: "kind", cell: ({ kind }) => KIND_NAMES[kind] },
    { title: "Linkage", class: "cell-linkage", cell: ({ linkage }) => linkage },
    ...measures.value.filter(hasColumn).map(ownSize),
    {
      title: "Alone keeps",
      class: "cell-number cell-retained",
      sort: "retained",
      cell: ({ retained }) => <SizeCell size={retained} by={chosen} />,
    },
  ];
}

export function SymbolsPanel() {
  return (
    <ItemTable
      noun="symbol"
      statuses={["alive", "removed"]}
      kinds={summary.value?.capabilities.values ? [] : ["function", "variable", "alias", "ifunc"]}
      columns={symbolColumns()}
      rowHeight={28}
      fetch={(query) => engine.ask("symbols", query)}
    >
      <MeasureSelect />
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
