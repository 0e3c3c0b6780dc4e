// What the inspector shows while nothing is selected: where to start looking.

import type { Measure, TreeRow } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { engine } from "../../state/engine";
import { measure as chosenMeasure } from "../../state/measure";
import { amountOf, counted, measured, number, sizeInWords } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { ItemButton } from "../common/items";
import { useAnswer } from "../common/useAnswer";
import { Section } from "./Section";

const TOP = 12;
const DEEPEST_INDENT = 6;

export function Overview() {
  const measure = chosenMeasure.value;
  const { value: top } = useAnswer(() => engine.ask("topWith", { limit: TOP, measure, tree: true }), [measure]);
  if (!summary.value) return null;
  const { counts, notes, modules } = summary.value;
  const total = top ? Math.max(1, amountOf(top.total, measure)) : 1;
  return (
    <>
      <p class="reason">Select a symbol or a type, in any view, to see why it stays or goes.</p>
      {notes.map((note) => (
        <p key={note} class="note">
          <Prose text={note} />
        </p>
      ))}
      {top && top.tree.length > 0 && (
        <>
          <Section title="Alive">
            <p>
              {sizeInWords(top.total)}, from {counted(counts.roots, "root")}.
            </p>
            {top.unexplained && amountOf(top.unexplained, measure) > 0 && (
              <p class="note">No chain was found to {measured(top.unexplained, measure)} of it.</p>
            )}
          </Section>
          <Section title="What keeps most alive">
            <ul class="entries ranking">
              {top.tree.map((row, index) => (
                <Run key={index} row={row} total={total} measure={measure} />
              ))}
            </ul>
          </Section>
        </>
      )}
      {modules.length > 1 && (
        <Section title="Linking">
          <p>
            {number(modules.filter(({ linked }) => linked).length)} of {counted(modules.length, "module")} linked.{" "}
            {counts.typesBeforeLinking > 0 &&
              `${counted(counts.typesBeforeLinking, "type")} before, ${number(counts.typesAfterLinking)} after.`}
          </p>
        </Section>
      )}
    </>
  );
}

/** Symbols of which each alone keeps the next share a row, which names the two ends. */
function Run({ row, total, measure }: { row: TreeRow; total: number; measure: Measure }) {
  const { depth, label, run, count, retained } = row;
  const [first] = run;
  const last = run.at(-1);
  return (
    <li style={{ "--depth": `${Math.min(depth, DEEPEST_INDENT)}` }}>
      <div class="pair">
        {first ? <ItemButton item={first} /> : <span class="muted">{label}</span>}
        {last && last !== first && (
          <>
            <span class="muted">{count > 2 ? "→ … →" : "→"}</span>
            <ItemButton item={last} />
          </>
        )}
      </div>
      <div class="row">
        <span class="bar" style={{ "--share": `${(100 * amountOf(retained, measure)) / total}%` }} />
        <span class="place">{measured(retained, measure)}</span>
      </div>
    </li>
  );
}
