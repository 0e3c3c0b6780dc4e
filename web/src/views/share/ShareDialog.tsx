import { refusal } from "../../engine/failure";
import type { DiagramFormat } from "../../engine/wire";
import { analysis, engine, failure, summary } from "../../state/analysis";
import { useLatest } from "../../state/answers";
import { dialog, drawnGraph } from "../../state/display";
import { explanation } from "../../state/explanation";
import { baseAddress } from "../../state/navigation";
import { showError } from "../../state/notice";
import { openReduced } from "../../state/open";
import { generation, options, selection, sources, view } from "../../state/session";
import { isLarge } from "../../state/sources";
import { CopyButton, Dialog } from "../common/controls";
import { download, stem } from "../common/files";
import { counted, elide, number } from "../common/format";
import { Icon } from "../common/Icon";
import { FailureText } from "../common/items";
import { toPng, toSvg } from "../graph/picture";
import { Status } from "../Status";
import { toMarkdown } from "./markdown";

/** Jira's comments hold 32,767 characters and GitHub's twice that; this leaves room for the words around it. */
const LONGEST_LINK = 30_000;
const MOST_FINDINGS = 10;

export async function reduceAndShare(name: string) {
  if (await openReduced(name)) dialog.value = "share";
}

/** Input that does not parse can be shared too; it just has no LLVM version to pin. */
function makeLink(): Promise<string> {
  const isAnalysed = !failure.value && summary.value?.language === "llvm";
  const llvm = options.value.llvm ?? (isAnalysed ? (summary.value?.llvm ?? null) : null);
  const state = { options: { ...options.value, llvm }, selection: selection.value, view: view.value };
  return engine.encodeLink(baseAddress(), sources.value, state);
}

/** Saves what `make` gives under the first input's name. */
async function save(extension: string, type: string, make: () => BlobPart | Promise<BlobPart>) {
  try {
    download(`${stem(sources.value[0]?.name ?? "whyalive")}.${extension}`, await make(), type);
  } catch (error) {
    showError(error);
  }
}

export function ShareDialog() {
  const isHuge = isLarge(sources.value);
  const isSettled = analysis.value?.generation === generation.value || failure.value !== null;
  const answer = useLatest(
    () => (isHuge || !isSettled ? null : makeLink()),
    [analysis.value, generation.value, isSettled],
  );
  const link = answer.value;
  const isTooLong = isHuge || answer.failure !== null || (link?.length ?? 0) > LONGEST_LINK;

  async function markdown() {
    if (!analysis.value) throw refusal("There is no result to report.");
    const findings = (await engine.ask("findings", 0, MOST_FINDINGS)).rows;
    return toMarkdown({
      ...analysis.value,
      why: explanation.value?.why ?? null,
      findings,
      link: isTooLong ? null : link,
    });
  }

  return (
    <Dialog title="Share">
      <div class="dialog-body">
        <section>
          <p>The link holds the input, the options, the cuts and the selection. Nothing is sent to a server.</p>
          {answer.failure && <FailureText failure={answer.failure} />}
          {isTooLong && <TooLong length={link?.length} />}
          {link && !isTooLong && (
            <div class="row">
              <input
                class="field"
                readOnly
                aria-label="Link"
                value={link}
                onFocus={(event) => event.currentTarget.select()}
              />
              <span class="muted nowrap">{counted(link.length, "character")}</span>
            </div>
          )}
          <div class="actions">
            {link && (
              <CopyButton
                primary={!isTooLong}
                label={isTooLong ? "Copy the long link" : "Copy link"}
                text={() => link}
              />
            )}
            {analysis.value && <CopyButton label="Copy Markdown for a bug report" text={markdown} />}
          </div>
        </section>
        <Exports />
      </div>
      <Status />{" "}
    </Dialog>
  );
}

function TooLong({ length }: { length: number | undefined }) {
  const why = explanation.value?.why;
  return (
    <div class="too-long">
      <p>
        <b>This link is too long for an issue tracker{length ? `: ${number(length)} characters` : ""}.</b>{" "}
        {why
          ? `Reducing keeps only what explains ${elide(why.label, 60)}.`
          : "Select a symbol or a type first, and it can be reduced to a small case."}
      </p>
      <div class="actions">
        <button type="button" class="button primary" disabled={!why} onClick={() => why && reduceAndShare(why.id)}>
          Reduce and share
        </button>
        <button type="button" class="button" onClick={() => save("whyalive", "text/plain", makeLink)}>
          <Icon name="download" />
          Save a file that opens here
        </button>
      </div>
    </div>
  );
}

function Exports() {
  if (!analysis.value) return null;
  const drawn = drawnGraph.value;
  const diagram = (format: DiagramFormat) => engine.ask("diagram", format, drawn?.query ?? { around: selection.value });
  const formats: [string, (() => void) | null][] = [
    ["SVG", drawn && (() => save("svg", "image/svg+xml", () => toSvg(drawn.svg).text))],
    ["PNG", drawn && (() => save("png", "image/png", () => toPng(drawn.svg)))],
    ["DOT", () => save("dot", "text/vnd.graphviz", () => diagram("dot"))],
    ["Mermaid", () => save("mmd", "text/plain", () => diagram("mermaid"))],
    [
      "JSON report",
      () => save("report.json", "application/json", async () => JSON.stringify(await engine.ask("report"), null, 2)),
    ],
  ];
  return (
    <section>
      <h3>Export</h3>
      <div class="actions">
        {formats.map(([name, run]) => (
          <button type="button" class="button" key={name} disabled={!run} onClick={() => run?.()}>
            <Icon name="download" />
            {name}
          </button>
        ))}
      </div>
      {!drawn && <p class="muted">SVG and PNG are pictures of the Graph view: open it to save them.</p>}
    </section>
  );
}
