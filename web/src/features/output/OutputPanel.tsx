// The input without what was removed, as a diff.
import type { DiffLine, Language, PruneStyle, PruneSummary } from "../../engine/wire";
import { analysis } from "../../state/analysis";
import { setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import { showError } from "../../state/notice";
import { Segments } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { download } from "../../ui/files";
import { counted } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { PagedList } from "../../ui/PagedList";
import { Prose } from "../../ui/Prose";
import { Code } from "../common/Code";
import { CopyButton } from "../common/CopyButton";
import { useAnswer } from "../common/useAnswer";
import "./output.css";

const SIGNS = { same: " ", removed: "−", added: "+", gap: "" };

const STYLES = [
  ["mended", "Mended"],
  ["as-printed", "As LLVM would print it"],
] as const;

export function OutputPanel() {
  const { value: pruning, failure } = useAnswer(() => engine.ask("pruneSummary"), []);
  if (!analysis.value || !pruning) return failure && <FailureText failure={failure} />;
  const { summary, sources } = analysis.value;
  const style = pruning.differsAsPrinted ? viewSettings.value.output.style : "mended";

  async function save() {
    const name = (sources[0]?.name ?? "").replace(/(\.[^.]*)?$/, ".pruned$1");
    try {
      download(name, (await engine.ask("pruneAs", style)) as Uint8Array<ArrayBuffer>);
    } catch (error) {
      showError(error);
    }
  }

  return (
    <>
      <div class="toolbar">
        {pruning.differsAsPrinted ? (
          <Segments<PruneStyle>
            label="Style"
            value={style}
            choices={STYLES}
            onChange={(style) => setViewSettings("output", { style })}
          />
        ) : (
          <span class="muted">
            {pruning.removesAnything ? "Your text without what was removed" : "Nothing is removed."}
          </span>
        )}
        <span class="spacer" />
        <div class="row">
          <CopyButton label="Copy" text={async () => new TextDecoder().decode(await engine.ask("pruneAs", style))} />
          <button type="button" class="button" onClick={save}>
            <Icon name="download" />
            Download
          </button>
        </div>
      </div>
      {style === "mended" ? (
        <Repairs pruning={pruning} />
      ) : (
        <p class="repairs">This is what LLVM would print, and it does not assemble.</p>
      )}
      <PagedList
        label="Difference between the input and the output"
        class="diff"
        rowHeight={20}
        fetch={(offset, limit) => engine.ask("pruneDiffAs", style, offset, limit)}
        inputs={[style]}
        revision={analysis.value}
        empty="The output is the input."
        row={(line) => <Line line={line} language={summary.language} />}
      />
    </>
  );
}

function Repairs({ pruning: { repairs, repairCount } }: { pruning: PruneSummary }) {
  if (repairCount === 0) return null;
  return (
    <section class="repairs" aria-label="What was mended">
      <b>This text was mended, so that it assembles.</b>
      <ul>
        {repairs.map(({ text }, index) => (
          <li key={index}>
            <Prose text={text} />
          </li>
        ))}
        {repairCount > repairs.length && <li>and {counted(repairCount - repairs.length, "other")}</li>}
      </ul>
    </section>
  );
}

function Line({ line: { change, oldLine, newLine, text }, language }: { line: DiffLine; language: Language }) {
  return (
    <div class={`diff-line diff-${change}`}>
      <span class="diff-number">{change !== "gap" && oldLine}</span>
      <span class="diff-number">{change !== "gap" && newLine}</span>
      <span class="diff-sign">{SIGNS[change]}</span>
      {change === "gap" ? text : <Code text={text} language={language} />}
    </div>
  );
}
