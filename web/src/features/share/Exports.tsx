import type { DiagramFormat } from "../../engine/wire";
import { type Analysis, failure, freshAnalysis } from "../../state/analysis";
import { sources } from "../../state/current";
import { engine } from "../../state/engine";
import { showError } from "../../state/notice";
import { download, withoutExtension } from "../../ui/files";
import { Icon } from "../../ui/Icon";
import { pictureQuery, toPng, toSvg } from "../graph/picture";

export function Exports() {
  const analysis = freshAnalysis.value;
  if (!analysis) return failure.value && <p class="muted">There is no result to export until the error is mended.</p>;
  return (
    <section>
      <h3>Export</h3>
      <div class="actions">
        {analysis.summary.references !== "none" && <Pictures analysis={analysis} />}
        <SaveButton label="JSON report" extension="report.json" type="application/json" make={report} />
        <SaveButton label="Snapshot" extension="snapshot" type="application/octet-stream" make={snapshot} />
      </div>
    </section>
  );
}

function Pictures({ analysis }: { analysis: Analysis }) {
  return (
    <>
      <SaveButton label="SVG" extension="svg" type="image/svg+xml" make={async () => (await toSvg(analysis)).text} />
      <SaveButton label="PNG" extension="png" type="image/png" make={() => toPng(analysis)} />
      <SaveButton label="DOT" extension="dot" type="text/vnd.graphviz" make={() => diagram("dot")} />
      <SaveButton label="Mermaid" extension="mmd" type="text/plain" make={() => diagram("mermaid")} />
    </>
  );
}

function diagram(format: DiagramFormat): Promise<string> {
  return engine.ask("diagram", format, pictureQuery());
}

async function snapshot(): Promise<BlobPart> {
  return (await engine.ask("snapshot")).slice();
}

async function report(): Promise<string> {
  return JSON.stringify(await engine.ask("report"), null, 2);
}

interface SaveButtonProps {
  label: string;
  extension: string;
  type: string;
  make(): Promise<BlobPart>;
}

/** Saves what `make` gives under the first input's name. */
export function SaveButton({ label, extension, type, make }: SaveButtonProps) {
  async function save() {
    const stem = withoutExtension(sources.value[0]?.name ?? "whyalive");
    try {
      download(`${stem}.${extension}`, await make(), type);
    } catch (error) {
      showError(error);
    }
  }
  return (
    <button type="button" class="button" onClick={save}>
      <Icon name="download" />
      {label}
    </button>
  );
}
