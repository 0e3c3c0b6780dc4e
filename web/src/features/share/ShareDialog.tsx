import { useState } from "preact/hooks";
import { pageError } from "../../engine/failure";
import type { SharedCase } from "../../engine/service";
import { failure, freshAnalysis, isSettled } from "../../state/analysis";
import { oldSide, summarise } from "../../state/baseline";
import { options, selection, sources } from "../../state/current";
import { closeDialog } from "../../state/display";
import { engine } from "../../state/engine";
import { CHAIN_STEPS, explanation } from "../../state/explanation";
import { isLarge } from "../../state/files";
import { currentCase } from "../../state/history";
import { baseAddress } from "../../state/navigation";
import { canReduce, reduceAndShare } from "../../state/open";
import { type Contents, shareCase } from "../../state/permalink";
import { makeSavedPage } from "../../state/savedPage";
import { Segments } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { FailureText } from "../../ui/FailureText";
import { counted, elide, number } from "../../ui/format";
import { useLatest } from "../../ui/useLatest";
import { CopyButton } from "../common/CopyButton";
import { Status } from "../status/Status";
import { Exports, SaveButton } from "./Exports";
import { Held } from "./Held";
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

const CONTENTS = [
  ["inputs", "The input"],
  ["snapshot", "A snapshot"],
] as const;

function Sharing() {
  const [chosen, setChosen] = useState<Contents | null>(null);
  const { value: offer } = useLatest(offerContents, []);
  if (!offer) return <p class="muted">Making the link…</p>;
  const contents = chosen ?? offer.suggested;
  return (
    <>
      {offer.hasChoice && (
        <Segments<Contents> label="What to share" value={contents} choices={CONTENTS} onChange={setChosen} />
      )}
      <Permalink key={contents} contents={contents} />
    </>
  );
}

/** A snapshot comes first where the input is too large for a link, or is machine code, which one may not want to give away. */
async function offerContents(): Promise<{ suggested: Contents; hasChoice: boolean }> {
  const old = oldSide.value;
  const summaries = [freshAnalysis.value?.summary ?? null];
  if (old) summaries.push(await summarise(old));
  if (summaries.includes(null)) return { suggested: "inputs", hasChoice: false };
  if (summaries.every((summary) => summary?.language === "snapshot"))
    return { suggested: "snapshot", hasChoice: false };
  const hasMachineCode = summaries.some((summary) => summary?.capabilities.measures.includes("file"));
  const isHuge = isLarge(sources.value) || isLarge(old?.sources ?? []);
  return { suggested: hasMachineCode || isHuge ? "snapshot" : "inputs", hasChoice: true };
}

/** The permalink is null where it would take long to make, and be too long for a browser. */
async function prepare(contents: Contents): Promise<{ shared: SharedCase; permalink: string | null }> {
  const shared = await shareCase(contents);
  const isHuge = isLarge(shared.sources) || isLarge(shared.baseline?.sources ?? []);
  return { shared, permalink: isHuge ? null : await engine.encodePermalink(baseAddress(), shared) };
}

function Permalink({ contents }: { contents: Contents }) {
  const { value: prepared, failure } = useLatest(() => prepare(contents), []);
  const { value: limits } = useLatest(() => engine.call("permalinkLimits"), []);
  if (failure) return <FailureText failure={failure} />;
  if (!limits || !prepared) return <p class="muted">Making the link…</p>;
  const { shared, permalink } = prepared;
  const short = permalink && permalink.length <= limits.comfortable ? permalink : null;
  const canBeOpened = permalink !== null && permalink.length <= limits.longest;
  const savedLink = () => engine.encodePermalink(baseAddress(), shared);
  return (
    <>
      <Held shared={shared} contents={contents} />
      <section>
        {short ? (
          <PermalinkField permalink={short} />
        ) : (
          <TooLong length={permalink?.length} canBeOpened={canBeOpened} />
        )}
        <div class="actions">
          {canBeOpened && (
            <CopyButton
              primary={short !== null}
              label={short ? "Copy link" : "Copy the long link"}
              text={() => permalink}
            />
          )}
          <CopyButton label="Copy Markdown for a bug report" text={() => makeMarkdown(short)} />
        </div>
        <div class="actions">
          <SaveButton label="Save as a web page" extension="html" type="text/html" make={() => makeSavedPage(shared)} />
          <SaveButton label="Save a file that opens here" extension="whyalive" type="text/plain" make={savedLink} />
        </div>
        <p class="muted">
          {isLoopback(baseAddress()) && "The link opens only where the playground runs on the reader's own machine. "}A
          web page opens from the disk in anyone's browser, with no server.
        </p>
      </section>
    </>
  );
}

function isLoopback(address: string): boolean {
  return ["127.0.0.1", "localhost", "[::1]"].includes(new URL(address).hostname);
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
