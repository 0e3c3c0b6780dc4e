// The middle pane: the verdict in numbers, and the views of it.
import type { FunctionComponent } from "preact";
import type { Counts, Status } from "../engine/wire";
import { analysis, failure, summary } from "../state/analysis";
import { statusFilter } from "../state/display";
import { VIEWS, type View, view } from "../state/session";
import { Banners } from "./Banners";
import { CutsPanel } from "./CutsPanel";
import { Tabs } from "./common/controls";
import { classes, counted, number } from "./common/format";
import { Glyph } from "./common/items";
import { GraphPanel } from "./graph/GraphPanel";
import { OutputPanel } from "./OutputPanel";
import { SizePanel } from "./SizePanel";
import { SymbolsPanel, TypesPanel } from "./tables/TablePanels";
import { ValuesPanel } from "./tables/ValuesPanel";

const PANELS: Record<View, [string, FunctionComponent]> = {
  graph: ["Graph", GraphPanel],
  values: ["Values", ValuesPanel],
  symbols: ["Symbols", SymbolsPanel],
  types: ["Types", TypesPanel],
  size: ["Size", SizePanel],
  cuts: ["Cuts", CutsPanel],
  output: ["Output", OutputPanel],
};

/** The views that suit the input, with their titles. */
export function availableViews(): [View, string][] {
  const isValueTree = summary.value?.language === "value-tree";
  return VIEWS.filter((name) => name !== "values" || isValueTree).map((name) => [name, PANELS[name][0]]);
}

export function showView(chosen: View, status: Status | null = null) {
  statusFilter.value = status;
  view.value = chosen;
}

export function ResultPane() {
  const views = availableViews();
  const current = views.some(([name]) => name === view.value) ? view.value : "graph";
  const [title, Panel] = PANELS[current];
  return (
    <section class="pane pane-result" aria-label="Result">
      <div class="pane-header">
        <Tabs label="Views" value={current} choices={views} onChange={showView} />
        {summary.value && <Verdict counts={summary.value.counts} />}
      </div>
      <Banners />
      <div class={classes("panel", failure.value && "stale")} role="tabpanel" aria-label={title}>
        {analysis.value && <Panel key={analysis.value.generation} />}
      </div>
    </section>
  );
}

/** Each count opens the list of what it counts. */
function Verdict({ counts }: { counts: Counts }) {
  const count = (status: Status, text: string, list: "symbols" | "types") => (
    <button type="button" class={`count count-${status}`} onClick={() => showView(list, status)}>
      <Glyph item={{ kind: list === "types" ? "type" : "function", status }} />
      {text}
    </button>
  );
  return (
    <div class="verdict">
      {count("alive", `${number(counts.alive)} alive`, "symbols")}
      {count("removed", `${number(counts.removed)} removed`, "symbols")}
      {count("retained", `${counted(counts.retained, "type")} retained`, "types")}
      {counts.lost > 0 && count("lost", `${number(counts.lost)} lost`, "types")}
      {counts.merged > 0 && count("merged", `${number(counts.merged)} merged`, "types")}
    </div>
  );
}
