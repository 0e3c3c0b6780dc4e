// The right-hand pane: why the selection has its status.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Stage, Step, Why } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { select, selection } from "../../state/current";
import { explanation } from "../../state/explanation";
import { canReduce, reduceAndShare } from "../../state/open";
import { setOptions } from "../../state/options";
import { IconButton, SmallButton } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { elide, KIND_NAMES, sizeInWords, withoutFolders } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { ItemButton, LineButton, StatusLabel } from "../common/items";
import { Place } from "../common/references";
import { Caveats } from "../common/remedies";
import { FindingText } from "../findings/FindingsPane";
import { ValueTree } from "../values/ValuesPanel";
import { Chains } from "./Chains";
import { GlobExplanation } from "./GlobExplanation";
import { Overview } from "./Overview";
import { Referrers } from "./Referrers";
import { Section } from "./Section";
import "./inspector.css";

const SHOWN_PATH_PARTS = 3;

export function Inspector() {
  const { why, whyAll, failure } = explanation.value ?? {};
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [why?.id, whyAll?.glob]);
  return (
    <aside class="pane pane-why" aria-label="Why" tabIndex={-1}>
      <div class="pane-header">
        <h2>{selection.value === null ? "Overview" : "Why"}</h2>
        <span class="spacer" />
        {why && canReduce.value && <SmallButton onClick={() => reduceAndShare(why.id)}>Reduce and share</SmallButton>}
        {selection.value !== null && (
          <IconButton icon="close" label="Clear the selection" onClick={() => select(null)} />
        )}
      </div>
      {/* A wide screen has them in view above the result. */}
      <div class="narrow-only">
        <Caveats caveats={why?.caveats ?? summary.value?.caveats ?? []} />
      </div>
      <div class="inspector" ref={body}>
        {selection.value === null && <Overview />}
        {failure && <FailureText failure={failure} />}
        {why && <Explanation key={why.id} why={why} />}
        {whyAll && <GlobExplanation key={whyAll.glob} why={whyAll} />}
      </div>
    </aside>
  );
}

function Explanation({ why }: { why: Why }) {
  const isKept = why.status === "alive" || why.status === "retained";
  return (
    <>
      <header class="subject">
        <h3 class="name">{elide(why.label, 200)}</h3>
        <p class="muted">
          <StatusLabel status={why.status} /> {why.linkage} {KIND_NAMES[why.kind]}
          {why.declaration && (why.kind === "type" ? ", opaque" : ", only declared")}
          {why.span && [" · ", <LineButton key="line" span={why.span} />]}
        </p>
        <p class="reason">
          <Prose text={why.reason} />
        </p>
        {why.vanishedIn && <Vanished stage={why.vanishedIn} />}
        {why.mergedInto && <ItemButton item={why.mergedInto} />}
      </header>
      {why.findings.map((finding, index) => (
        <div key={index} class={`finding-card severity-${finding.severity}`}>
          <FindingText finding={finding} />
        </div>
      ))}
      {why.paths.some((path) => path.length > 0) && (
        <Section title={isKept ? `Why it is ${why.status}` : "Who still needs it"}>
          <Chains paths={why.paths} roots={why.roots} />
        </Section>
      )}
      {why.retained && (
        <Section title="It alone keeps alive">
          <p>{sizeInWords(why.retained)}, counting itself.</p>
        </Section>
      )}
      {why.kind === "decl" && (
        <Section title="Value">
          <ValueTree id={why.id} />
        </Section>
      )}
      {why.cycle.length > 0 && (
        <Section title="In a dead cycle">
          <ul class="entries">
            {why.cycle.map((item) => (
              <li key={item.id}>
                <ItemButton item={item} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {why.linking.length > 0 && (
        <Section title="Linking">
          {why.linking.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </Section>
      )}
      <Referrers why={why} />
      <Mentions mentions={why.mentions} />
      <Details why={why} />
    </>
  );
}

/** `stage` is the first of a pass log that no longer has the selection. */
function Vanished({ stage }: { stage: Stage }) {
  return (
    <div class="actions">
      <span class="muted">
        Gone from stage {stage.number}, {elide(stage.pass, 60)}
      </span>
      <SmallButton onClick={() => setOptions({ stage: stage.number - 1 })}>Show stage {stage.number - 1}</SmallButton>
    </div>
  );
}

function Mentions({ mentions }: { mentions: Step[] }) {
  if (mentions.length === 0) return null;
  return (
    <Section title="Metadata that mentions it">
      <ul class="entries">
        {mentions.map((step, index) => (
          <li key={index}>
            <span class="name">{step.fromLabel}</span>
            <Place step={step} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** A toolchain's path is long, and only its end says anything. */
function endOfPath(path: string): string {
  const parts = path.split("/");
  return parts.length > SHOWN_PATH_PARTS + 1 ? ["…", ...parts.slice(-SHOWN_PATH_PARTS)].join("/") : path;
}

function Details({ why }: { why: Why }) {
  const modules = summary.value?.modules ?? [];
  const module = modules.length > 1 ? modules[why.module] : undefined;
  const rows: { term: string; text: string; title?: string }[] = [];
  function add(term: string, text: string | null | undefined, title?: string) {
    if (text) rows.push({ term, text, title });
  }
  if (why.name !== why.label) add("Name", why.name);
  if (why.demangled !== why.label) add("Demangled", why.demangled);
  add("Definition", why.shape);
  add("Section", why.section);
  add("Comdat", why.comdat);
  if (module) add("Module", withoutFolders(module.name), module.name);
  if (why.source) add("Source", `${endOfPath(why.source.file)}:${why.source.line}`, why.source.file);
  if (why.own) add("Own size", sizeInWords({ ...why.own, functions: 0, symbols: 0 }));
  if (rows.length === 0) return null;
  return (
    <Section title="Details">
      <dl>
        {rows.map(({ term, text, title }) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd title={title}>{elide(text, 2000)}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
