// Which references to remove: the single cuts that free most, or the fewest that free a whole group.
import { useState } from "preact/hooks";
import type { ProposedCut } from "../engine/wire";
import { engine } from "../state/analysis";
import { useAnswer } from "../state/answers";
import { addCuts, selection } from "../state/session";
import { counted, sizeInWords } from "./common/format";
import { FailureText, ItemLink } from "./common/items";
import { CutButton, Place } from "./inspector/Chains";

const BEST = 30;
const MOST_LISTED = 200;

export function CutsPanel() {
  const [glob, setGlob] = useState("");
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
          setGlob(String(new FormData(event.currentTarget).get("glob")).trim());
        }}
      >
        <input
          type="search"
          name="glob"
          class="field"
          aria-label="Symbols to get rid of"
          placeholder="Symbols to get rid of, such as core::fmt::*"
          onInput={({ currentTarget }) => currentTarget.value === "" && setGlob("")}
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
                    {item ? <ItemLink item={item} /> : name}
                    <p class="place">{reason}</p>
                  </div>
                </li>
              ))}
              {answer.cuts.slice(0, MOST_LISTED).map((cut) => (
                <Proposal key={`${cut.from} ${cut.to}`} cut={cut} />
              ))}
            </ul>
            {answer.cuts.length > MOST_LISTED && (
              <p class="muted">and {counted(answer.cuts.length - MOST_LISTED, "other")}</p>
            )}
          </>
        )}
      </div>
    </>
  );
}

function Proposal({ cut }: { cut: ProposedCut }) {
  const selectHolder = () => {
    selection.value = cut.fromId;
  };
  return (
    <li>
      <div>
        <div class="pair">
          <button type="button" class="item-link" onClick={selectHolder}>
            <span class="name">{cut.fromLabel}</span>
          </button>
          <span class="muted">→</span>
          <ItemLink item={cut.target} />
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
