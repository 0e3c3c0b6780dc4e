import { useState } from "preact/hooks";
import { pageError } from "../../engine/failure";
import { failure, freshAnalysis, isSettled, isSnapshot } from "../../state/analysis";
import { options, selection, sources } from "../../state/current";
import { closeDialog } from "../../state/display";
import { engine } from "../../state/engine";
import { CHAIN_STEPS, explanation } from "../../state/explanation";
import { isLarge } from "../../state/files";
import { currentCase } from "../../state/history";
import { hasMachineCode } from "../../state/measure";
import { baseAddress } from "../../state/navigation";
import { canReduce, reduceAndShare } from "../../state/open";
import { makePermalink, makeSnapshotPermalink } from "../../state/permalink";
import { Segments } from "../../ui/controls";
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
          <Sharing key={currentCase.value.revision} />
        ) : (
          <p class="muted">Waiting for the analysis…</p>
        )}
        <Exports />
      </div>
      <Status />
    </Dialog>
  );
}

type Contents = "inputs" | "snapshot";

const CONTENTS = [
  ["inputs", "The input"],
  ["snapshot", "A snapshot"],
] as const;

const WHAT_IS_HELD: Record<Contents, string> = {
  inputs: "The link holds the input, the options, the selection and the views.",
  snapshot:
    "The link holds names, sizes, references and source lines, but no code. Cuts can be tried in it; roots and rules are fixed.",
};

/** A snapshot comes first where the input is too large for a link, or is machine code, which one may not want to give away. */
function Sharing() {
  const isHuge = isLarge(sources.value);
  const isOffered = freshAnalysis.value !== null && !isSnapshot.value;
  const [contents, setContents] = useState<Contents>(
    isOffered && (isHuge || hasMachineCode.value) ? "snapshot" : "inputs",
  );
  return (
    <>
      {isOffered && (
        <Segments<Contents> label="What to share" value={contents} choices={CONTENTS} onChange={setContents} />
      )}
      <Permalink key={contents} contents={contents} />
    </>
  );
}

function Permalink({ contents }: { contents: Contents }) {
  const make = () => (contents === "snapshot" ? makeSnapshotPermalink(baseAddress()) : makePermalink(baseAddress()));
  const isHuge = contents === "inputs" && isLarge(sources.value);
  const { value: permalink, failure } = useLatest(() => (isHuge ? null : make()), []);
  const { value: limits } = useLatest(() => engine.call("permalinkLimits"), []);
  const isMade = isHuge || permalink !== null || failure !== null;
  if (!limits || !isMade) return <p class="muted">Making the link…</p>;
  const short = permalink && permalink.length <= limits.comfortable ? permalink : null;
  const canBeOpened = permalink !== null && permalink.length <= limits.longest;
  return (
    <section>
      <p>{WHAT_IS_HELD[contents]} Nothing is sent to a server.</p>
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
        <SaveButton label="Save a file that opens here" extension="whyalive" type="text/plain" make={make} />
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
