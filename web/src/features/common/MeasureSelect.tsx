// The one switch of measure, which stands in each view that shows sizes.
import type { Measure } from "../../engine/wire";
import { chooseMeasure, measure, measures } from "../../state/measure";
import { Select } from "../../ui/controls";

const TITLES: Record<Measure, string> = {
  file: "Bytes in the file",
  ram: "Bytes of RAM",
  instructions: "IR instructions",
  bytes: "Bytes of data",
  symbols: "Symbols",
};

export function MeasureSelect() {
  if (measures.value.length < 2) return null;
  return (
    <Select<Measure>
      label="Measure"
      value={measure.value}
      choices={measures.value.map((name) => [name, TITLES[name]])}
      onChange={chooseMeasure}
    />
  );
}
