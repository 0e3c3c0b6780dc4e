// The middle pane: the verdict in numbers, and the views of it.
import type { FunctionComponent } from "preact";
import type { Counts, Status } from "../engine/wire";
import { Banners } from "../features/banners/Banners";
import { availableViews, VIEW_TITLES } from "../features/common/commands";
import { Glyph } from "../features/common/items";
import { CutsPanel } from "../features/cuts/CutsPanel";
import { GraphPanel } from "../features/graph/GraphPanel";
import { OutputPanel } from "../features/output/OutputPanel";
import { SizePanel } from "../features/size/SizePanel";
import { SymbolsPanel, TypesPanel } from "../features/tables/TablePanels";
import { ValuesPanel } from "../features/values/ValuesPanel";
import { failure, summary } from "../state/analysis";
import { showTable, showView, view } from "../state/current";
import type { View } from "../state/views";
import { Tabs } from "../ui/controls";
import { classes, counted, number } from "../ui/format";
import { onDemand } from "../ui/onDemand";

const PANELS: Record<View, FunctionComponent> = {
  graph: GraphPanel,
  values: ValuesPanel,
  symbols: SymbolsPanel,
  types: TypesPanel,
  size: SizePanel,
  cuts: CutsPanel,
  output: OutputPanel,
  compare: onDemand(async () => (await import("../features/compare/ComparePanel")).ComparePanel),
};

/** What is shown in place of a view that does not suit the input. */
const FALLBACKS: View[] = ["graph", "size"];

export function ResultPane() {
  const views = availableViews();
  const shown = views.includes(view.value) ? view.value : (FALLBACKS.find((name) => views.includes(name)) ?? "symbols");
  const Panel = PANELS[shown];
  return (
    <section class="pane pane-result" aria-label="Result" tabIndex={-1}>
      <div class="pane-header">
        <Tabs
          label="Views"
          value={shown}
          choices={views.map((name) => [name, VIEW_TITLES[name]])}
          onChange={showView}
        />
        {summary.value && <Verdict counts={summary.value.counts} hasTypes={views.includes("types")} />}
      </div>
      <Banners />
      <div
        class={classes("panel", failure.value && "stale")}
        role="tabpanel"
        aria-label={VIEW_TITLES[shown]}
        tabIndex={-1}
      >
        {summary.value && <Panel />}
      </div>
    </section>
  );
}

function Verdict({ counts, hasTypes }: { counts: Counts; hasTypes: boolean }) {
  return (
    <div class="verdict">
      <Count table="symbols" status="alive" text={`${number(counts.alive)} alive`} />
      <Count table="symbols" status="removed" text={`${number(counts.removed)} removed`} />
      {hasTypes && <Count table="types" status="retained" text={`${counted(counts.retained, "type")} retained`} />}
      {counts.lost > 0 && <Count table="types" status="lost" text={`${number(counts.lost)} lost`} />}
      {counts.merged > 0 && <Count table="types" status="merged" text={`${number(counts.merged)} merged`} />}
    </div>
  );
}

/** Opens the list of what it counts. */
function Count({ table, status, text }: { table: "symbols" | "types"; status: Status; text: string }) {
  return (
    <button type="button" class={`count count-${status}`} onClick={() => showTable(table, status)}>
      <Glyph item={{ kind: table === "types" ? "type" : "function", status }} />
      {text}
    </button>
  );
}
