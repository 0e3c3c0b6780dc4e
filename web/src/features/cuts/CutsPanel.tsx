// Which references to remove: the single cuts that free most, or the fewest that free a whole group.
import { useState } from "preact/hooks";
import type { ProposedCut } from "../../engine/wire";
import { select, setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import { addCuts } from "../../state/options";
import { More } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { counted, sizeInWords } from "../../ui/format";
import { ItemButton } from "../common/items";
import { CutButton, Place } from "../common/references";
import { useAnswer } from "../common/useAnswer";
import "./cuts.css";

const BEST = 30;
const BATCH = 200;

export function CutsPanel() {
  const { glob } = viewSettings.value.cuts;
  const [typed, setTyped] = useState(glob);
  const [listed, setListed] = useState(BATCH);
  const { value: answer, failure } = useAnswer(
    () => (glob ? engine.ask("cuts", glob) : engine.ask("bestCuts", BEST)),
    [glob],
  );
  const cutAll = (cuts: ProposedCut[]) =>
    addCuts(cuts.map(({ fromId, from, target }) => ({ from: fromId ?? from, to: target.id })));
  return (
    <>
      <form
        class="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          setGlob(typed.trim());
        }}
      >
        <input
          type="search"
          value={typed}
          class="field"
          aria-label="Symbols to get rid of"
          placeholder="Symbols to get rid of, such as core::fmt::*"
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            if (currentTarget.value === "") setGlob("");
          }}
        />
        <button type="submit" class="button">
          Find the fewest cuts
        </button>
      </form>
      <div class="scrolling cuts">
        {failure && <FailureText failure={failure} />}
        {answer && (
          <>
            <div class="row">
              <p>{answer.message}</p>
              {answer.frees && answer.cuts.length > 1 && (
                <button type="button" class="button primary" onClick={() => cutAll(answer.cuts)}>
                  Make all {counted(answer.cuts.length, "cut")}
                </button>
              )}
            </div>
            <ul>
              {answer.blockedBy.map(({ name, item, reason }) => (
                <li key={name}>
                  <div>
                    {item ? <ItemButton item={item} /> : name}
                    <p class="place">{reason}</p>
                  </div>
                </li>
              ))}
              {answer.cuts.slice(0, listed).map((cut) => (
                <Proposal key={`${cut.from} ${cut.to}`} cut={cut} />
              ))}
            </ul>
            <More shown={listed} total={answer.cuts.length} onClick={() => setListed(listed * 2)} />
          </>
        )}
      </div>
    </>
  );
}

function setGlob(glob: string): void {
  setViewSettings("cuts", { glob });
}

function Proposal({ cut }: { cut: ProposedCut }) {
  return (
    <li>
      <div>
        <div class="pair">
          <button type="button" class="item-link" onClick={() => select(cut.fromId)}>
            <span class="name">{cut.fromLabel}</span>
          </button>
          <span class="muted">→</span>
          <ItemButton item={cut.target} />
        </div>
        <Place step={cut} />
        <p class="frees">
          {cut.frees.symbols > 0 ? `Frees ${sizeInWords(cut.frees)}` : "Frees nothing without the others"}
        </p>
      </div>
      <CutButton step={cut} />
    </li>
  );
}
