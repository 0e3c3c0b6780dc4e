// The strips above the result: what went wrong, what to try, what is cut and what just changed.
import { useState } from "preact/hooks";
import type { Failure, Options } from "../engine/wire";
import { analyseAgain, analysis, comparison, engine, failure, summary } from "../state/analysis";
import { useAnswer } from "../state/answers";
import { dialog } from "../state/display";
import { DEFAULT_OPTIONS, options, removeCut, setOptions } from "../state/session";
import { IconButton, Menu, Select } from "./common/controls";
import { counted, elide, number } from "./common/format";
import { Icon } from "./common/Icon";
import { FailureText, goTo, ItemLink, StatusLabel } from "./common/items";

const MOST_CHANGES_LISTED = 100;

export function Banners() {
  return (
    <div class="banners">
      {failure.value && <FailureBanner failure={failure.value} />}
      <Stages />
      <Suggestions />
      <Cuts />
      <Comparison />
    </div>
  );
}

function FailureBanner({ failure }: { failure: Failure }) {
  const { place, kind } = failure;
  const text = place?.text;
  const before = text && new TextDecoder().decode(new TextEncoder().encode(text.excerpt).slice(0, text.excerptOffset));
  const go = () => place && text && goTo({ ...text, input: place.input, endLine: text.line, endColumn: text.column });
  const button = (label: string, onClick: () => void) => (
    <button type="button" class="button small" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div class="banner banner-error" role="alert">
      <Icon name="error" />
      <div class="grow">
        {place && text && (
          <button type="button" class="link" onClick={go}>
            {place.file}:{text.line}:{text.column}
          </button>
        )}
        {place && !text && (
          <b>{place.offset === null ? place.file : `${place.file}, at byte ${number(place.offset)}`}</b>
        )}
        <FailureText failure={failure} />
        {text?.excerpt && (
          <pre>
            {before}
            <mark>{text.excerpt.slice(before?.length).match(/^\S*/)?.[0] || " "}</mark>
            {text.excerpt.slice(before?.length).replace(/^\S*/, "")}
          </pre>
        )}
        {analysis.value && <p class="muted">The result below is stale: it is from the last input that worked.</p>}
      </div>
      {(kind === "name" || kind === "option") && button("Reset the options", () => setOptions(DEFAULT_OPTIONS))}
      {kind === "unsupported" && !place && button("Analyse again", analyseAgain)}
      {kind === "input" &&
        !analysis.value &&
        button("Get IR from…", () => {
          dialog.value = "get-ir";
        })}
    </div>
  );
}

function Stages() {
  const { stages = [], stage = null } = summary.value ?? {};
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
  const key = (flags: string) => `${analysis.value?.generation} ${flags}`;
  return summary.value?.suggestions
    .filter(({ flags }) => !dismissed.includes(key(flags)))
    .map(({ message, action, flags, options }) => (
      <div class="banner banner-suggestion" key={flags}>
        <p class="grow">{message}</p>
        <button type="button" class="button small primary" title={flags} onClick={() => setOptions(options)}>
          {action}
        </button>
        <IconButton icon="close" label="Dismiss" onClick={() => setDismissed([...dismissed, key(flags)])} />
      </div>
    ));
}

function Cuts() {
  const { cuts } = options.value;
  const { value: labels } = useAnswer(async () => {
    const labelled = (name: string) =>
      engine.ask("item", name).then(
        ({ label }) => [name, label] as const,
        () => [name, name] as const,
      );
    return new Map(await Promise.all(cuts.flatMap(({ from, to }) => [labelled(from), labelled(to)])));
  }, []);
  if (cuts.length === 0) return null;
  const label = (name: string) => elide(labels?.get(name) ?? name, 30);
  return (
    <div class="banner">
      <Icon name="cut" />
      <ul class="chips grow" aria-label="Cuts">
        {cuts.map((cut) => (
          <li key={`${cut.from} ${cut.to}`}>
            <span class="name">
              {label(cut.from)} → {label(cut.to)}
            </span>
            <IconButton icon="close" label={`Undo the cut to ${label(cut.to)}`} onClick={() => removeCut(cut)} />
          </li>
        ))}
      </ul>
      {cuts.length > 1 && (
        <button type="button" class="button small" onClick={() => setOptions({ cuts: [] })}>
          Undo all
        </button>
      )}
    </div>
  );
}

/** What was switched, in a few words. */
function describeSwitch(before: Options, after: Options): string {
  const only = (these: string[], those: string[]) => these.filter((name) => !those.includes(name));
  const cuts = after.cuts.length - before.cuts.length;
  const parts = [
    ...[...only(after.without, before.without), ...only(before.with, after.with)].map((rule) => `${rule} off`),
    ...[...only(after.with, before.with), ...only(before.without, after.without)].map((rule) => `${rule} on`),
    ...only(after.keep, before.keep).map((glob) => `${glob} kept`),
    ...only(before.keep, after.keep).map((glob) => `${glob} no longer kept`),
    after.llvm !== before.llvm && `LLVM ${summary.value?.llvm}`,
    after.pass !== before.pass && after.pass,
    after.stage !== before.stage && `stage ${summary.value?.stage}`,
    cuts !== 0 && (cuts > 0 ? `${counted(cuts, "new cut")}` : `${counted(-cuts, "cut")} undone`),
  ];
  return `With ${[...new Set(parts.filter(Boolean))].join(", ") || "these options"}`;
}

function Comparison() {
  if (!comparison.value) return null;
  const { diff, before, after } = comparison.value;
  const dismiss = () => {
    comparison.value = null;
  };
  return (
    <div class="banner banner-change">
      <output class="grow">
        <b>{describeSwitch(before, after)}:</b> {diff.message}
      </output>
      {diff.total > 0 && (
        <Menu label={counted(diff.total, "change")}>
          <ul class="entries menu-form">
            {diff.changes.slice(0, MOST_CHANGES_LISTED).map((change, index) => (
              <li key={index}>
                <ItemLink item={change} />
                <p class="place">
                  {change.old ?? "absent"} → {change.new ? <StatusLabel status={change.new} /> : "absent"}{" "}
                  {change.blame?.text}
                </p>
              </li>
            ))}
            {diff.total > MOST_CHANGES_LISTED && (
              <li class="muted">and {number(diff.total - MOST_CHANGES_LISTED)} more</li>
            )}
          </ul>
        </Menu>
      )}
      <button type="button" class="button small" onClick={() => setOptions(before)}>
        Switch back
      </button>
      <IconButton icon="close" label="Stop highlighting the changes" onClick={dismiss} />
    </div>
  );
}
