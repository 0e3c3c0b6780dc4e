// What is in a region of the map, and the references that keep it.
import type { Entrance, GraphView, Measure, RegionQuery, Retainer } from "../../engine/wire";
import { analysis } from "../../state/analysis";
import { engine } from "../../state/engine";
import { IconButton, Segments } from "../../ui/controls";
import { measured } from "../../ui/format";
import { PagedList } from "../../ui/PagedList";
import { ItemButton } from "../common/items";
import { CutButton, Place } from "../common/references";

/** A region's symbols, or the references into it: all of them, or those from one other region. */
export interface Opening {
  id: string;
  list: "symbols" | "references";
  from: string | null;
}

const LISTS = [
  ["symbols", "Largest symbols"],
  ["references", "Kept by"],
] as const;

interface Props {
  graph: GraphView;
  measure: Measure;
  opening: Opening;
  onChange(opening: Opening | null): void;
}

export function RegionDrawer({ graph, measure, opening, onChange }: Props) {
  const { id, list, from } = opening;
  const labelOf = (region: string) => graph.nodes.find((node) => node.id === region)?.label;
  const title = from === null ? labelOf(id) : `${labelOf(from)} → ${labelOf(id)}`;
  const ask = (offset: number, limit: number) => {
    const query: RegionQuery = { id, from, measure, offset, limit };
    return engine.ask("region", query);
  };
  const common = { inputs: [id, from, measure], revision: analysis.value };
  return (
    <section class="region-drawer" aria-label="Group">
      <div class="toolbar">
        <h3>{title}</h3>
        <span class="spacer" />
        <Segments<Opening["list"]>
          label="What to list"
          value={list}
          choices={LISTS}
          onChange={(chosen) => onChange({ id, list: chosen, from: null })}
        />
        <IconButton icon="close" label="Close the group" onClick={() => onChange(null)} />
      </div>
      {list === "symbols" ? (
        <PagedList<Retainer>
          key={list}
          label="Symbols of the group"
          rowHeight={26}
          fetch={async (offset, limit) => (await ask(offset, limit)).symbols}
          row={(symbol) => <SymbolRow symbol={symbol} measure={measure} />}
          empty="Nothing in it is alive."
          {...common}
        />
      ) : (
        <PagedList<Entrance>
          key={list}
          label="References into the group"
          rowHeight={46}
          fetch={async (offset, limit) => (await ask(offset, limit)).references}
          row={(entrance) => <EntranceRow entrance={entrance} measure={measure} />}
          empty="No other group refers to it."
          {...common}
        />
      )}
    </section>
  );
}

function SymbolRow({ symbol, measure }: { symbol: Retainer; measure: Measure }) {
  return (
    <div class="region-row">
      <div class="region-names">
        <ItemButton item={symbol} />
      </div>
      <span class="muted">{measured(symbol.own, measure)}</span>
    </div>
  );
}

function EntranceRow({ entrance, measure }: { entrance: Entrance; measure: Measure }) {
  const { frees, fromLabel, target } = entrance;
  return (
    <div class="region-row">
      <div class="region-names">
        <ItemButton item={target} />
        <div class="region-holder">
          <span class="name" title={fromLabel}>
            from {fromLabel}
          </span>
          <Place step={entrance} />
        </div>
      </div>
      <span class="muted">{frees.symbols > 0 ? `frees ${measured(frees, measure)}` : "not the only way"}</span>
      <CutButton step={entrance} />
    </div>
  );
}
