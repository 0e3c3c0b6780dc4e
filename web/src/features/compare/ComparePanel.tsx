// The input beside an older one: both totals, and what was added, removed and resized.
import { useState } from "preact/hooks";
import type { Side } from "../../engine/source";
import type { Diff, Finding, Measure, Summary } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { oldSide, stopComparing, swapSides } from "../../state/baseline";
import { engine } from "../../state/engine";
import { measure, measures } from "../../state/measure";
import { FailureText } from "../../ui/FailureText";
import { Prose } from "../../ui/Prose";
import { CopyButton } from "../common/CopyButton";
import { MeasureSelect } from "../common/MeasureSelect";
import { useAnswer } from "../common/useAnswer";
import { Changes } from "./Changes";
import { ChooseBaseline } from "./ChooseBaseline";
import { Sides, Totals } from "./Sides";
import "./compare.css";

const FIRST_LIMIT = 500;
/** As many as `whyalive diff` writes. */
const MARKDOWN_ROWS = 20;

export function ComparePanel() {
  const old = oldSide.value;
  return old ? <Comparison key={old.sources} old={old} /> : <ChooseBaseline />;
}

interface Answer {
  diff: Diff;
  oldSummary: Summary;
  /** Those that both sides have: one may be IR, and the other machine code. */
  common: Measure[];
}

async function compare(old: Side, limit: number): Promise<Answer> {
  const wanted = measure.value;
  const oldSummary = await engine.askBaseline(old, "summary");
  const common = measures.value.filter((name) => oldSummary.capabilities.measures.includes(name));
  const diff = await engine.compare(old, "diffWith", { limit, measure: common.includes(wanted) ? wanted : null });
  return { diff, oldSummary, common };
}

function Comparison({ old }: { old: Side }) {
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const { value: answer, failure } = useAnswer(() => compare(old, limit), [old, limit, measure.value]);
  const markdown = () => engine.compare(old, "diffMarkdown", { limit: MARKDOWN_ROWS, measure: answer?.diff.measure });
  return (
    <>
      <div class="toolbar">
        {answer && <MeasureSelect offered={answer.common} shown={answer.diff.measure} />}
        {answer && <CopyButton label="Copy Markdown" text={markdown} />}
        <span class="spacer" />
        <button type="button" class="button" onClick={swapSides}>
          Swap sides
        </button>
        <button type="button" class="button" onClick={stopComparing}>
          Stop comparing
        </button>
      </div>
      <div class="scrolling compare">
        <Sides old={old} oldSummary={answer?.oldSummary ?? null} />
        {failure && (
          <div role="alert">
            <p>
              <b>The old side has no result{failure.place && ` (${failure.place.file})`}.</b> Swap the sides to work on
              it.
            </p>
            <FailureText failure={failure} />
          </div>
        )}
        {answer && <Result answer={answer} onMore={() => setLimit(limit * 4)} />}
      </div>
    </>
  );
}

function Result({ answer: { diff, common }, onMore }: { answer: Answer; onMore(): void }) {
  // Those of the new side stand above every view.
  const oldCaveats = diff.caveats.filter(({ message }) => {
    return !summary.value?.caveats.some((caveat) => caveat.message === message);
  });
  return (
    <>
      <Findings title="The answer for the old side may be wrong" findings={oldCaveats} />
      <div class="compare-headline">
        <h3>{diff.headline}</h3>
        <p class="muted">{diff.message}</p>
      </div>
      <Totals diff={diff} measures={common} />
      <Changes diff={diff} onMore={onMore} />
      <Findings title="New findings" findings={diff.newFindings} />
      <Findings title="Findings that went away" findings={diff.fixedFindings} />
    </>
  );
}

function Findings({ title, findings }: { title: string; findings: Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul class="entries">
        {findings.map(({ severity, code, message }, index) => (
          <li key={index} class={`severity-${severity}`}>
            <span class="status">{code}</span> <Prose text={message} />
          </li>
        ))}
      </ul>
    </section>
  );
}
