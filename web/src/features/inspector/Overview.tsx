// What the inspector shows while nothing is selected: where to start looking.

import { summary } from "../../state/analysis";
import { engine } from "../../state/engine";
import { counted, measured, number, sizeInWords } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { ItemButton } from "../common/items";
import { useAnswer } from "../common/useAnswer";
import { Section } from "./Section";

const TOP = 10;

export function Overview() {
  const { value: top } = useAnswer(() => engine.ask("top", TOP), []);
  if (!summary.value) return null;
  const { counts, notes, modules } = summary.value;
  const measure = top?.total.instructions ? "instructions" : "symbols";
  return (
    <>
      <p class="reason">Select a symbol or a type, in any view, to see why it stays or goes.</p>
      {notes.map((note) => (
        <p key={note} class="note">
          <Prose text={note} />
        </p>
      ))}
      {top && top.symbols.length > 0 && (
        <>
          <Section title="Alive">
            <p>
              {sizeInWords(top.total)}, from {counted(counts.roots, "root")}.
            </p>
          </Section>
          <Section title="What keeps most alive">
            <ul class="entries ranking">
              {top.symbols.map((symbol) => (
                <li key={symbol.id}>
                  <ItemButton item={symbol} />
                  <div class="row">
                    <span
                      class="bar"
                      style={{ "--share": `${(100 * symbol.retained[measure]) / top.total[measure]}%` }}
                    />
                    <span class="place">{measured(symbol.retained, measure)}</span>
                  </div>
                </li>
              ))}
            </ul>
          </Section>
        </>
      )}
      {modules.length > 1 && (
        <Section title="Linking">
          <p>
            {number(modules.filter(({ linked }) => linked).length)} of {counted(modules.length, "module")} linked.{" "}
            {counted(counts.typesBeforeLinking, "type")} before, {number(counts.typesAfterLinking)} after.
          </p>
        </Section>
      )}
    </>
  );
}
