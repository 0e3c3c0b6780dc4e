// The input without what was removed, as a diff.
import type { DiffLine, Language } from "../../engine/wire";
import { analysis } from "../../state/analysis";
import { engine } from "../../state/engine";
import { showError } from "../../state/notice";
import { FailureText } from "../../ui/FailureText";
import { download } from "../../ui/files";
import { Icon } from "../../ui/Icon";
import { PagedList } from "../../ui/PagedList";
import { Code } from "../common/Code";
import { CopyButton } from "../common/CopyButton";
import { useAnswer } from "../common/useAnswer";
import "./output.css";

const SIGNS = { same: " ", removed: "−", added: "+", gap: "" };

export function OutputPanel() {
  const { value, failure } = useAnswer(() => engine.ask("pruneDiff", 0, 1), []);
  if (!analysis.value || !value) return failure && <FailureText failure={failure} />;
  const { summary, sources } = analysis.value;
  const name = (sources[0]?.name ?? "").replace(/(\.[^.]*)?$/, ".pruned$1");
  const save = () => engine.ask("prune").then((pruned) => download(name, pruned as Uint8Array<ArrayBuffer>), showError);
  return (
    <>
      <div class="toolbar">
        <span class="muted">Your text without what was removed</span>
        <span class="spacer" />
        <CopyButton label="Copy" text={async () => new TextDecoder().decode(await engine.ask("prune"))} />
        <button type="button" class="button" onClick={save}>
          <Icon name="download" />
          Download
        </button>
      </div>
      <PagedList
        label="Difference between the input and the output"
        class="diff"
        rowHeight={20}
        fetch={(offset, limit) => engine.ask("pruneDiff", offset, limit)}
        inputs={[]}
        revision={analysis.value}
        empty="Nothing is removed, so the output is the input."
        row={(line) => <Line line={line} language={summary.language} />}
      />
    </>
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
