// The two sides of a comparison, and their totals.
import type { ComponentChildren } from "preact";
import type { Side } from "../../engine/source";
import type { Diff, Measure, Summary } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { shareOptionsWithBaseline } from "../../state/baseline";
import { describeSources } from "../../state/case";
import { baseline, options, sources } from "../../state/current";
import { compareWithFiles } from "../../state/open";
import { optionsInWords } from "../../state/options";
import { SmallButton } from "../../ui/controls";
import { amountOf, number } from "../../ui/format";
import { MEASURE_TITLES } from "../common/MeasureSelect";
import { pickFiles } from "../common/pickFiles";
import { Amounts, Columns } from "./columns";

export function Sides({ old, oldSummary }: { old: Side; oldSummary: Summary | null }) {
  return (
    <div class="sides">
      <SideCard title="Old" side={old} summary={oldSummary}>
        <SmallButton onClick={() => pickFiles(compareWithFiles)}>Choose other files…</SmallButton>
        {baseline.value?.options && <SmallButton onClick={shareOptionsWithBaseline}>Use the same options</SmallButton>}
      </SideCard>
      <SideCard title="New" side={{ sources: sources.value, options: options.value }} summary={summary.value} />
    </div>
  );
}

interface SideCardProps {
  title: string;
  side: Side;
  summary: Summary | null;
  children?: ComponentChildren;
}

function SideCard({ title, side, summary, children }: SideCardProps) {
  const inForce = optionsInWords(side.options);
  return (
    <section aria-label={`${title} side`}>
      <h3>
        <span class="tag">{title}</span> <span class="name">{describeSources(side.sources)}</span>
      </h3>
      {summary && (
        <p class="place">
          {number(summary.counts.alive)} alive, {number(summary.counts.removed)} removed
        </p>
      )}
      {inForce.length > 0 && <p class="place">With {inForce.join(", ")}</p>}
      <div class="actions">{children}</div>
    </section>
  );
}

export function Totals({ diff: { totalSize, measure: chosen }, measures }: { diff: Diff; measures: Measure[] }) {
  return (
    <table aria-label="Totals">
      <Columns title="Total" />
      <tbody>
        {measures.map((measure) => (
          <tr key={measure} class={measure === chosen ? "chosen-measure" : undefined}>
            <th scope="row">{MEASURE_TITLES[measure]}</th>
            <Amounts before={amountOf(totalSize.old, measure)} after={amountOf(totalSize.new, measure)} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
