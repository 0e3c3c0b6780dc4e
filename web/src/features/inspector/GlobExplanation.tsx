// Why the symbols of a glob are alive, by the places where their chains leave the user's code.
import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import type { ExitChain, WhyAll } from "../../engine/wire";
import { setViewSettings, showView } from "../../state/current";
import { showPane } from "../../state/display";
import { SmallButton } from "../../ui/controls";
import { counted, elide } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { ItemButton } from "../common/items";
import { Chains } from "./Chains";
import { Section } from "./Section";

export function GlobExplanation({ why }: { why: WhyAll }) {
  const { glob, reason, notes, exits, exitCount, keptAnyway, items, matched, removed } = why;
  return (
    <>
      <header class="subject">
        <h3 class="name">{elide(glob, 200)}</h3>
        <p class="reason">
          <Prose text={reason} />
        </p>
        {notes.map((note) => (
          <p key={note} class="note">
            <Prose text={note} />
          </p>
        ))}
        {matched > 0 && (
          <div class="actions">
            <SmallButton onClick={() => showCuts(glob)}>What would an edit free?</SmallButton>
          </div>
        )}
      </header>
      {exits.length > 0 && (
        <Section title="From your code">
          {exits.map((exit, index) => (
            <ExitDetails key={index} exit={exit} startsOpen={index === 0} />
          ))}
          {exitCount > exits.length && <p class="place">Cuts lists all {counted(exitCount, "place")}.</p>}
        </Section>
      )}
      {keptAnyway && (
        <Section title="Whatever you edit">
          <p>
            <Prose text={keptAnyway.message} />.
          </p>
          <Chains paths={keptAnyway.paths} roots={keptAnyway.roots} />
        </Section>
      )}
      <Section title={matched + removed > items.length ? "The largest matches" : "The matches"}>
        <ul class="entries">
          {items.map((item) => (
            <li key={item.id}>
              <ItemButton item={item} />
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

function showCuts(glob: string): void {
  batch(() => {
    setViewSettings("cuts", { glob });
    showView("cuts");
    showPane("result");
  });
}

/** One place, which opens into the chain from there to a match. */
function ExitDetails({ exit, startsOpen }: { exit: ExitChain; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="exit" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <b class="own-line name">{exit.location}</b> <span class="muted">{exit.surroundings}</span>
      </summary>
      {isOpen && <Chains paths={[[exit, ...exit.after]]} roots={[]} />}
    </details>
  );
}
