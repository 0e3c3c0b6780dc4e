// The one switch of measure, which stands in each view that shows sizes.
import type { Measure } from "../../engine/wire";
import { chooseMeasure, measure, measures } from "../../state/measure";
import { Select } from "../../ui/controls";

export const MEASURE_TITLES: Record<Measure, string> = {
  file: "Bytes in the file",
  ram: "Bytes of RAM",
  instructions: "IR instructions",
  bytes: "Bytes of data",
  symbols: "Symbols",
};

/** By default it offers the measures of the input. */
export function MeasureSelect({
  offered = measures.value,
  shown = measure.value,
}: {
  offered?: Measure[];
  shown?: Measure;
}) {
  if (offered.length < 2) return null;
  return (
    <Select<Measure>
      label="Measure"
      value={shown}
      choices={offered.map((name) => [name, MEASURE_TITLES[name]])}
      onChange={chooseMeasure}
    />
  );
}
