// The strips above the result: what went wrong, what to try, which options are in force and what just changed.

import { useState } from "preact/hooks";
import type { Failure } from "../../engine/wire";
import { analyseAgain, analysis, failure, summary } from "../../state/analysis";
import { compareOpenFiles } from "../../state/baseline";
import { missingSources, sources } from "../../state/current";
import { openDialog } from "../../state/display";
import { engine } from "../../state/engine";
import { addFiles } from "../../state/open";
import { setOptions } from "../../state/options";
import { forgetMissingSources } from "../../state/sources";
import { IconButton, Select, SmallButton } from "../../ui/controls";
import { counted, elide } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { FailureReport } from "../common/FailureReport";
import { pickFiles } from "../common/pickFiles";
import { Caveats, RemedyButton } from "../common/remedies";
import { useAnswer } from "../common/useAnswer";
import { ComparisonBanner } from "./ComparisonBanner";
import { OptionsBanner } from "./OptionsBanner";
import "./banners.css";

export function Banners() {
  return (
    <div class="banners">
      {failure.value && <FailureBanner failure={failure.value} />}
      {sources.value.length === 2 && <TwoBuilds />}
      <Caveats caveats={summary.value?.caveats ?? []} />
      <Completeness />
      <MissingSources />
      <Stages />
      <Suggestions />
      <OptionsBanner />
      <ComparisonBanner />
    </div>
  );
}

function FailureBanner({ failure }: { failure: Failure }) {
  const { place, kind } = failure;
  return (
    <div class="banner banner-error" role="alert">
      <Icon name="error" />
      <div class="grow">
        <FailureReport failure={failure} />
        {analysis.value && <p class="muted">The result below is stale: it is from the last input that worked.</p>}
      </div>
      <RemedyButton remedy={failure.action} />
      {kind === "unsupported" && !place && <SmallButton onClick={analyseAgain}>Analyse again</SmallButton>}
      {kind === "input" && !analysis.value && (
        <SmallButton onClick={() => openDialog("get-ir")}>Get IR from…</SmallButton>
      )}
    </div>
  );
}

/** Files that are opened together are linked, but two that clash were more likely meant to be compared. */
function TwoBuilds() {
  const hasErrors = (summary.value?.counts.errors ?? 0) > 0;
  const { value: first } = useAnswer(() => (hasErrors ? engine.ask("findings", 0, 1) : null), []);
  const haveClashed = first?.rows[0]?.code === "duplicate-symbol";
  const wereRefused = failure.value !== null && !failure.value.place?.text && !analysis.value;
  if (!haveClashed && !wereRefused) return null;
  return (
    <div class="banner banner-suggestion">
      <p class="grow">These two files do not link. Are they an old and a new build?</p>
      <SmallButton onClick={compareOpenFiles}>Compare them</SmallButton>
    </div>
  );
}

function Completeness() {
  const references = summary.value?.references ?? "complete";
  if (references === "complete") return null;
  return (
    <section class="banner banner-caveat" aria-label="References">
      <Icon name="warning" />
      {references === "partial" ? (
        <p class="grow">
          <b>Some references are not known.</b> A chain may be missing, and a cut may free less than it says.
        </p>
      ) : (
        <p class="grow">
          <b>No references are known,</b> so there are sizes, but no chains and no cuts.
        </p>
      )}
      <SmallButton onClick={() => openDialog("record-link")}>Record the link…</SmallButton>
    </section>
  );
}

function MissingSources() {
  if (missingSources.value.length === 0) return null;
  return (
    <div class="banner banner-caveat">
      <Icon name="warning" />
      <p class="grow">
        The result is without {missingSources.value.join(", ")}, which this browser did not keep across a reload.
      </p>
      <SmallButton onClick={() => pickFiles(addFiles)}>Add files…</SmallButton>
      <IconButton icon="close" label="Dismiss" onClick={forgetMissingSources} />
    </div>
  );
}

function Stages() {
  if (!summary.value) return null;
  const { stages, stage } = summary.value;
  if (stages.length < 2 || stage === null) return null;
  const choose = (stage: number) => setOptions({ stage });
  return (
    <div class="banner">
      <span>A log of {counted(stages.length, "dump")}. Showing</span>
      <Select
        label="Stage"
        value={stage}
        choices={stages.map(({ number, pass }) => [number, `${number}: ${elide(pass, 60)}`])}
        onChange={choose}
      />
      <IconButton icon="back" label="Previous stage" disabled={stage <= 1} onClick={() => choose(stage - 1)} />
      <IconButton
        icon="forward"
        label="Next stage"
        disabled={stage >= stages.length}
        onClick={() => choose(stage + 1)}
      />
    </div>
  );
}

function Suggestions() {
  const [dismissed, setDismissed] = useState<string[]>([]);
  // A stale suggestion would bring back the options of the stale result with it.
  const suggestions = failure.value ? [] : (summary.value?.suggestions ?? []);
  return suggestions
    .filter(({ action }) => !dismissed.includes(action))
    .map(({ message, action, options }) => (
      <div class="banner banner-suggestion" key={action}>
        <p class="grow">{message}</p>
        <button type="button" class="button small primary" onClick={() => setOptions(options)}>
          {action}
        </button>
        <IconButton icon="close" label="Dismiss" onClick={() => setDismissed([...dismissed, action])} />
      </div>
    ));
}
