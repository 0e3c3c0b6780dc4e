// Which references to remove: the single cuts that free most, or the fewest that free a whole group.
import { useEffect, useState } from "preact/hooks";
import type { Cuts, ProposedCut } from "../../engine/wire";
import { options, select, setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import { measure } from "../../state/measure";
import { addCuts } from "../../state/options";
import { More } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { counted, sizeInWords } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { Prose } from "../../ui/Prose";
import { ItemButton } from "../common/items";
import { ListOption } from "../common/ListOption";
import { MeasureSelect } from "../common/MeasureSelect";
import { CutButton, Place } from "../common/references";
import { useAnswer } from "../common/useAnswer";
import { Exits } from "./Exits";
import "./cuts.css";

const BEST = 30;
const BATCH = 200;

export function CutsPanel() {
  const { glob } = viewSettings.value.cuts;
  const [limit, setLimit] = useState(BEST);
  const { value: answer, failure } = useAnswer(
    () => engine.ask("cutsWith", { glob: glob || null, measure: measure.value, limit }),
    [glob, measure.value, limit],
  );
  return (
    <>
      <div class="toolbar">
        <GlobForm glob={glob} />
        <OwnCodeMenu />
        <MeasureSelect />
      </div>
      <div class="scrolling cuts">
        {failure && <FailureText failure={failure} />}
        {answer?.notes.map((note) => (
          <p key={note} class="note">
            <Prose text={note} />
          </p>
        ))}
        {answer?.showsExits && <Exits answer={answer} onMore={() => setLimit(limit * 2)} />}
        {answer?.showsCuts && <FewestCuts answer={answer} />}
      </div>
    </>
  );
}

function GlobForm({ glob }: { glob: string }) {
  const [typed, setTyped] = useState(glob);
  useEffect(() => setTyped(glob), [glob]);
  return (
    <form
      class="row grow"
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
        Find cuts
      </button>
    </form>
  );
}

function OwnCodeMenu() {
  return (
    <Menu label="Your code" badge={options.value.own.length}>
      <ListOption
        option="own"
        label="Glob for your own code"
        placeholder="src/*, a crate or an object"
        verb="Add"
        removeLabel={(glob) => `Stop counting ${glob} as your code`}
      >
        The source paths, objects, crates or namespaces that you can edit. By default, whatever is not the toolchain's
        or a registry's.
      </ListOption>
    </Menu>
  );
}

function FewestCuts({ answer: { message, cuts, frees, blockedBy, showsExits } }: { answer: Cuts }) {
  const [listed, setListed] = useState(BATCH);
  const cutAll = () => addCuts(cuts.map(({ fromId, from, target }) => ({ from: fromId ?? from, to: target.id })));
  return (
    <section aria-label="Anywhere">
      {showsExits && <h3>Anywhere</h3>}
      <div class="row">
        <p>{message}</p>
        {frees && cuts.length > 1 && (
          <button type="button" class="button primary" onClick={cutAll}>
            Make all {counted(cuts.length, "cut")}
          </button>
        )}
      </div>
      <ul>
        {blockedBy.map(({ name, item, reason }) => (
          <li key={name}>
            <div>
              {item ? <ItemButton item={item} /> : name}
              <p class="place">{reason}</p>
            </div>
          </li>
        ))}
        {cuts.slice(0, listed).map((cut) => (
          <Proposal key={`${cut.from} ${cut.to}`} cut={cut} />
        ))}
      </ul>
      <More shown={listed} total={cuts.length} onClick={() => setListed(listed * 2)} />
    </section>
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
