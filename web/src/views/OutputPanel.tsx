// The input without what was removed, as a diff.
import type { DiffLine, Language } from "../engine/wire";
import { analysis, engine } from "../state/analysis";
import { useAnswer } from "../state/answers";
import { showError } from "../state/notice";
import { CopyButton } from "./common/controls";
import { download } from "./common/files";
import { Icon } from "./common/Icon";
import { FailureText } from "./common/items";
import { PagedList } from "./common/PagedList";
import { Code } from "./editor/Code";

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
