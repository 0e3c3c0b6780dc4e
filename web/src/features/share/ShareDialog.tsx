import { pageError } from "../../engine/failure";
import { failure, freshAnalysis, isSettled } from "../../state/analysis";
import { options, selection, sources } from "../../state/current";
import { closeDialog } from "../../state/display";
import { engine } from "../../state/engine";
import { CHAIN_STEPS, explanation } from "../../state/explanation";
import { isLarge } from "../../state/files";
import { currentCase } from "../../state/history";
import { baseAddress } from "../../state/navigation";
import { canReduce, reduceAndShare } from "../../state/open";
import { makePermalink } from "../../state/permalink";
import { Dialog } from "../../ui/Dialog";
import { FailureText } from "../../ui/FailureText";
import { counted, elide, number } from "../../ui/format";
import { useLatest } from "../../ui/useLatest";
import { CopyButton } from "../common/CopyButton";
import { Status } from "../status/Status";
import { Exports, SaveButton } from "./Exports";
import { toMarkdown, type Verdict } from "./markdown";
import "./share.css";

const MOST_FINDINGS = 10;

export function ShareDialog() {
  return (
    <Dialog title="Share" onClose={closeDialog}>
      <div class="dialog-body">
        {/* The key keeps the permalink of other text from staying on show. */}
        {isSettled.value ? (
          <Permalink key={currentCase.value.revision} />
        ) : (
          <p class="muted">Waiting for the analysis…</p>
        )}
        <Exports />
      </div>
      <Status />
    </Dialog>
  );
}

function Permalink() {
  const isHuge = isLarge(sources.value);
  const { value: permalink, failure } = useLatest(() => (isHuge ? null : makePermalink(baseAddress())), []);
  const { value: limits } = useLatest(() => engine.call("permalinkLimits"), []);
  const isMade = isHuge || permalink !== null || failure !== null;
  if (!limits || !isMade) return <p class="muted">Making the link…</p>;
  const short = permalink && permalink.length <= limits.comfortable ? permalink : null;
  const canBeOpened = permalink !== null && permalink.length <= limits.longest;
  return (
    <section>
      <p>The link holds the input, the options, the selection and the views. Nothing is sent to a server.</p>
      {failure && <FailureText failure={failure} />}
      {short ? <PermalinkField permalink={short} /> : <TooLong length={permalink?.length} canBeOpened={canBeOpened} />}
      <div class="actions">
        {canBeOpened && (
          <CopyButton
            primary={short !== null}
            label={short ? "Copy link" : "Copy the long link"}
            text={() => permalink}
          />
        )}
        <CopyButton label="Copy Markdown for a bug report" text={() => makeMarkdown(short)} />
        <SaveButton
          label="Save a file that opens here"
          extension="whyalive"
          type="text/plain"
          make={() => makePermalink(baseAddress())}
        />
      </div>
    </section>
  );
}

function PermalinkField({ permalink }: { permalink: string }) {
  return (
    <div class="row">
      <input
        class="field"
        readOnly
        aria-label="Link"
        value={permalink}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <span class="muted nowrap">{counted(permalink.length, "character")}</span>
    </div>
  );
}

function TooLong({ length, canBeOpened }: { length: number | undefined; canBeOpened: boolean }) {
  const why = canReduce.value ? explanation.value?.why : null;
  return (
    <div class="too-long">
      <p>
        <b>
          This link is too long for {canBeOpened ? "an issue tracker" : "a browser"}
          {length ? `: ${number(length)} characters` : ""}.
        </b>{" "}
        {why && `Reducing keeps only what explains ${elide(why.label, 60)}.`}
        {!why && canReduce.value && "Select a symbol or a type first, and it can be reduced to a small case."}
      </p>
      {why && (
        <div class="actions">
          <button type="button" class="button primary" onClick={() => reduceAndShare(why.id)}>
            Reduce and share
          </button>
        </div>
      )}
    </div>
  );
}

/** Input that has no analysis is reported with its error, never with the verdict on earlier text. */
async function makeMarkdown(permalink: string | null): Promise<string> {
  const outcome = failure.value ?? (await currentVerdict());
  return toMarkdown({ sources: sources.value, options: options.value, outcome, permalink });
}

async function currentVerdict(): Promise<Verdict> {
  const analysis = freshAnalysis.value;
  if (!analysis) throw pageError("There is no result to report yet.");
  const id = selection.value;
  // An edit may have renamed the selection.
  const why = id === null ? null : await engine.ask("why", id, CHAIN_STEPS).catch(() => null);
  const findings = await engine.ask("findings", 0, MOST_FINDINGS);
  return { summary: analysis.summary, why, findings: findings.rows };
}
